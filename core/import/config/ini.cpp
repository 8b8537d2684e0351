#include "ini.h"

#include "core/base/tr.h"

#include <QHash>
#include <QRegularExpression>

// QSettings reads only files, keeps no line numbers and splits values at commas.
namespace retryscope::config {

bool looksLikeIni(const QString& text)
{
    static const QRegularExpression sign(
        R"((?m)\A(?:\s++|[#;].*+)*+(?:\[[A-Z][\w-]*+\][ \t]*+$|Restart\w*+[ \t]*+=)|)"
        R"(^(?:\[Service\]|resilience4j\.[^\s:=]++[ \t]*+=))");
    return text.contains(sign);
}

Result<Tree> readIni(const QString& text)
{
    Tree tree;
    Value& document = tree.emplace_back(Value{Value::Kind::Map, 1});
    QHash<QString, Value*> sections;
    Value* section = &document;
    Value* continued = nullptr;
    int number = 0;
    for (const QStringView untrimmed : text.tokenize(u'\n')) {
        ++number;
        QStringView line = untrimmed.trimmed();
        if (line.startsWith(u'#') || line.startsWith(u';'))
            continue;
        const bool goesOn = line.endsWith(u'\\');
        line.chop(goesOn ? 1 : 0);

        Value* value = continued;
        if (continued) {
            continued->text.append(u' ').append(line);
        } else if (line.startsWith(u'[')) {
            if (!line.endsWith(u']'))
                return Error{
                    Tr::tr("Line %1 opens a section, but does not end with “]”.").arg(number)};
            const QString name = line.sliced(1).chopped(1).toString();
            if (!sections.contains(name)) {
                sections[name] = &tree.emplace_back(Value{Value::Kind::Map, number});
                document.entries.push_back({name, sections[name]});
            }
            section = sections[name];
        } else if (const qsizetype equals = line.indexOf(u'='); equals > 0) {
            value = &tree.emplace_back(
                Value{Value::Kind::Scalar, number, line.sliced(equals + 1).trimmed().toString()});
            section->entries.push_back({line.first(equals).trimmed().toString(), value});
        } else if (line.startsWith(u"Restart") || line.startsWith(u"StartLimit")) {
            return Error{Tr::tr("Line %1 has no “=”.").arg(number)};
        }
        continued = goesOn ? value : nullptr;
    }
    tree.push_back({.kind = Value::Kind::List, .entries = {{{}, &document}}});
    return tree;
}

} // namespace retryscope::config
