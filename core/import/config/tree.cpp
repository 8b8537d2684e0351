#include "tree.h"

#include <algorithm>

namespace retryscope::config {
namespace {

const Value& nullValue()
{
    static const Value node;
    return node;
}

bool descend(Trail& trail, const Entry& entry, const std::function<bool(const Trail&)>& visitor)
{
    if (entry.node->kind != Value::Kind::List && entry.node->kind != Value::Kind::Map)
        return true;
    trail.steps.push_back(entry);
    const bool goOn =
        visitor(trail) && std::ranges::all_of(entry.node->entries, [&](const Entry& child) {
            return descend(trail, child, visitor);
        });
    trail.steps.pop_back();
    return goOn;
}

} // namespace

const Value& Value::operator[](QStringView key) const
{
    if (kind != Kind::Map)
        return nullValue();
    const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                    [key](const Entry& entry) { return sameKey(entry.key, key); });
    return found == entries.rend() ? nullValue() : *found->node;
}

bool Value::hasAny(std::initializer_list<QStringView> keys) const
{
    return std::ranges::any_of(keys, [this](QStringView key) { return bool((*this)[key]); });
}

bool sameKey(QStringView a, QStringView b)
{
    const auto skipJoints = [](QStringView& key) {
        while (key.startsWith(u'_') || key.startsWith(u'-'))
            key = key.sliced(1);
    };
    for (;; a = a.sliced(1), b = b.sliced(1)) {
        skipJoints(a);
        skipJoints(b);
        if (a.isEmpty() || b.isEmpty())
            return a.isEmpty() && b.isEmpty();
        if (a[0].toLower() != b[0].toLower())
            return false;
    }
}

const Value& Trail::node(std::size_t up) const
{
    return up < steps.size() ? *steps[steps.size() - 1 - up].node : nullValue();
}

QString Trail::key(std::size_t up) const
{
    return up < steps.size() ? steps[steps.size() - 1 - up].key : QString();
}

void visit(const Tree& tree, const std::function<bool(const Trail&)>& visitor)
{
    Trail trail;
    descend(trail, {{}, &tree.back()}, visitor);
}

} // namespace retryscope::config
