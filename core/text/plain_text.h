#pragma once

#include <QString>

/// Keeping users' text from meaning anything to a terminal, a renderer or a spreadsheet.
namespace retryscope {

/// `text` with each control character spelled out (`\n`, `\x1b`), but for those in `kept`.
[[nodiscard]] QString printable(const QString& text, QStringView kept = {});

/// How many columns of a terminal printable `text` takes. Japanese characters take two.
[[nodiscard]] int terminalWidth(QStringView text);

/// `text` on one line, with every character that Markdown could act on escaped.
[[nodiscard]] QString markdownText(const QString& text);

/// `text` as one field of a line whose fields are parted by `separator`: quoted if need be, and led
/// by an apostrophe if a spreadsheet would otherwise run it as a formula.
[[nodiscard]] QString spreadsheetText(const QString& text, QChar separator);

} // namespace retryscope
