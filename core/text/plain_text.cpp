#include "plain_text.h"

#include <QList>

#include <utf8proc.h>

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

bool isPlainAscii(QChar character)
{
    return character >= u' ' && character <= u'~';
}

bool isControl(QChar character)
{
    const char16_t code = character.unicode();
    const bool breaksOrReordersLine =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || breaksOrReordersLine ||
           code >= 0xfffe; // XML cannot hold the last two.
}

QString spelledOut(QChar control)
{
    if (const qsizetype known = QStringView(u"\n\r\t").indexOf(control); known >= 0)
        return QString(u'\\') + "nrt"[known];
    const uint code = control.unicode();
    return code < 0x100 ? QString::asprintf("\\x%02x", code) : QString::asprintf("\\u%04x", code);
}

bool isNumber(const QString& text)
{
    bool ok = false;
    return std::isfinite(text.toDouble(&ok)) && ok;
}

} // namespace

QString printable(const QString& text, QStringView kept)
{
    if (std::ranges::none_of(text, isControl))
        return text;
    QString result;
    for (const QChar character : text)
        result += isControl(character) && !kept.contains(character) ? spelledOut(character)
                                                                    : QString(character);
    return result;
}

int terminalWidth(QStringView text)
{
    if (std::ranges::all_of(text, isPlainAscii))
        return static_cast<int>(text.size());
    int width = 0;
    for (const uint code : text.toUcs4())
        width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
    return width;
}

QString markdownText(const QString& text)
{
    QString result;
    result.reserve(text.size());
    for (const QChar character : printable(text)) {
        if (QStringView(u"\\`*_[]<>|&~#$").contains(character))
            result += u'\\';
        result += character;
    }
    return result;
}

QString spreadsheetText(const QString& text, QChar separator)
{
    QString field = printable(text, u"\n");
    const QStringView start = QStringView(field).trimmed().left(1);
    if (!start.isEmpty() && QStringView(u"=+-@").contains(start) && !isNumber(field))
        field.prepend(u'\'');
    // Spreadsheets in many countries also split a line at semicolons.
    const auto needsQuotes = [separator](QChar character) {
        return character == separator || character == u';' || character == u'"' ||
               character == u'\n';
    };
    if (std::ranges::none_of(std::as_const(field), needsQuotes))
        return field;
    return u'"' + field.replace(u'"', "\"\"") + u'"';
}

} // namespace retryscope
