#include "policy_errors.h"

#include "core/base/tr.h"
#include "core/text/plain_text.h"

#include <algorithm>

namespace retryscope::cli {
namespace {

/// How much of a long line is shown on each side of the place.
constexpr int context = 36;

QString remedy(const Error& error, const Policy& policy)
{
    if (error.kind != Error::Kind::UnknownName && error.kind != Error::Kind::NoValue)
        return {};
    if (error.range.isValid()) {
        return Tr::tr("Give it a value with --set %1=VALUE, or make it count the retries with "
                      "--counter %1=0 (or =1).")
            .arg(policy.formula.mid(error.range.start, error.range.length));
    }
    const auto open = std::ranges::find_if(policy.parameters, &Parameter::isMissing);
    if (open == policy.parameters.end())
        return {};
    return Tr::tr("Give it one with --set %1=VALUE.").arg(open->sourceName());
}

} // namespace

Error withPlace(Error error, const QString& text)
{
    if (!error.range.isValid() || text.trimmed().isEmpty())
        return error;
    QString before = text.left(error.range.start).section(u'\n', -1);
    const QString rest = text.mid(error.range.start).section(u'\n', 0, 0);
    const QString marked = rest.left(std::min(error.range.length, 2 * context));
    QString after = rest.mid(marked.size());
    if (before.size() > context)
        before = u'…' + before.right(context);
    if (after.size() > context)
        after = after.left(context) + u'…';

    const QString indent(4 + terminalWidth(printable(before)), u' ');
    error.message += "\n    " + printable(before + marked + after) + u'\n' + indent +
                     QString(std::max(1, terminalWidth(printable(marked))), u'^');
    error.range = {};
    return error;
}

Error explain(const Error& error, const Policy& policy)
{
    Error explained = withPlace(error, policy.formula);
    if (const QString advice = remedy(error, policy); !advice.isEmpty())
        explained.message += u'\n' + advice;
    return explained;
}

} // namespace retryscope::cli
