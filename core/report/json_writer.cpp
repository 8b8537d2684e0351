#include "json_writer.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTextStream>

#include <algorithm>

namespace retryscope {

void JsonWriter::value(const QString& key, const SheetCell& cell)
{
    startItem(key);
    if (const auto* text = std::get_if<QString>(&cell))
        writeString(*text);
    else if (const QString bare = cellText(cell); !bare.isEmpty())
        m_out << bare;
    else
        m_out << "null";
}

void JsonWriter::object(const QString& key, const Body& body)
{
    nest(key, {.isObject = true}, body);
}

void JsonWriter::array(const QString& key, const Body& body)
{
    nest(key, {}, body);
}

void JsonWriter::values(const QString& key, int count, const std::function<SheetCell(int)>& item)
{
    nest(key, {.isOneLine = true}, [&] {
        for (int i = 0; i < count; ++i)
            value({}, item(i));
    });
}

void JsonWriter::fields(const Sheet& sheet, int row)
{
    for (auto first = sheet.columns.begin(); first != sheet.columns.end();) {
        const QString& group = first->group;
        const auto end = std::find_if(first, sheet.columns.end(),
                                      [&](const Sheet::Column& c) { return c.group != group; });
        const auto writeGroup = [&] {
            for (auto column = first; column != end; ++column)
                value(column->title, column->cell(row));
        };
        if (group.isEmpty())
            writeGroup();
        else if (std::holds_alternative<std::monostate>(first->cell(row)))
            value(group, {});
        else
            nest(group, {.isObject = true, .isOneLine = true}, writeGroup);
        first = end;
    }
}

void JsonWriter::rows(const QString& key, const Sheet& sheet)
{
    array(key, [&] {
        for (int row = 0; row < sheet.rows; ++row)
            nest({}, {.isObject = true, .isOneLine = true}, [&] { fields(sheet, row); });
    });
}

void JsonWriter::nest(const QString& key, Level level, const Body& body)
{
    startItem(key);
    m_out << (level.isObject ? '{' : '[');
    m_levels.push_back(level);
    body();
    const bool isEmpty = m_levels.back().isEmpty;
    m_levels.pop_back();
    if (!level.isOneLine && !isEmpty)
        startLine();
    m_out << (level.isObject ? '}' : ']');
}

void JsonWriter::startItem(const QString& key)
{
    if (m_levels.empty())
        return;
    Level& level = m_levels.back();
    if (!std::exchange(level.isEmpty, false))
        m_out << QStringView(level.isOneLine ? u", " : u",");
    if (!level.isOneLine)
        startLine();
    if (level.isObject) {
        writeString(key);
        m_out << QStringView(u": ");
    }
}

void JsonWriter::startLine()
{
    m_out << '\n' << QString(2 * std::ssize(m_levels), u' ');
}

void JsonWriter::writeString(const QString& text)
{
    const auto needsEscape = [](QChar c) { return c < u' ' || c == u'"' || c == u'\\'; };
    if (std::ranges::none_of(text, needsEscape)) {
        m_out << '"' << text << '"';
        return;
    }
    const QByteArray inArray = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
    m_out << QString::fromUtf8(inArray.sliced(1).chopped(1));
}

} // namespace retryscope
