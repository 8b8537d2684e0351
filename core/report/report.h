#pragma once

#include "core/report/json_writer.h"
#include "core/report/sheet.h"

#include <QStringList>

namespace retryscope {

enum class ReportFormat { Text, Csv, Markdown, Json };

/// An answer, ready to be written in any format. It owns what it reads.
struct Report {
    /// Any part may be empty.
    struct Section {
        QString title = {};
        QStringList lines = {};
        Sheet sheet = {};
    };

    QList<Section> sections = {}; ///< For reading: text and Markdown.
    QList<Sheet> records = {};    ///< For CSV. All have the same columns.
    /// Writes the fields of the outermost object.
    std::function<void(JsonWriter&)> json = {};
};

void writeReport(QTextStream& out, const Report& report, ReportFormat format);

} // namespace retryscope
