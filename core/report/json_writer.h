#pragma once

#include "core/report/sheet.h"

class QTextStream;

namespace retryscope {

/// Writes JSON as it goes, with fields in the order given. A QJsonDocument of 100,000 rows would
/// take several times the memory of everything else together.
///
/// Keys are ignored inside an array and at the top.
class JsonWriter {
public:
    using Body = std::function<void()>;

    explicit JsonWriter(QTextStream& out) : m_out(out) {}

    /// Nothing, and a number that is not finite, are null.
    void value(const QString& key, const SheetCell& cell);
    void object(const QString& key, const Body& body);
    void array(const QString& key, const Body& body);
    /// An array on one line.
    void values(const QString& key, int count, const std::function<SheetCell(int)>& item);

    /// One row of `sheet` as fields of the open object. A group of columns is an object of its
    /// own, or null if its first cell holds nothing.
    void fields(const Sheet& sheet, int row = 0);
    /// An array with one line for each row of `sheet`.
    void rows(const QString& key, const Sheet& sheet);

private:
    struct Level {
        bool isObject = false;
        bool isOneLine = false;
        bool isEmpty = true;
    };

    void nest(const QString& key, Level level, const Body& body);
    void startItem(const QString& key);
    void startLine();
    void writeString(const QString& text);

    QTextStream& m_out;
    std::vector<Level> m_levels;
};

} // namespace retryscope
