#pragma once

#include "core/policy/policy.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

#include <cmath>

/// Fails unless `actual` is within `tolerance` of `expected`.
#define COMPARE_NEAR(actual, expected, tolerance)                                                  \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                       \
             qPrintable(retryscope::test::describeMiss(#actual, actual, expected, tolerance)))

/// Fails with the error's message unless `result` holds a value.
#define VERIFY_OK(result) QVERIFY2(result, (result) ? "" : qPrintable((result).error().message))

/// Fails unless `result` holds an error whose message contains `text`.
#define VERIFY_ERROR(result, text)                                                                 \
    QVERIFY2(!(result) && (result).error().message.contains(text),                                 \
             (result) ? "no error" : qPrintable((result).error().message))

namespace retryscope::test {

QString describeMiss(const char* what, double actual, double expected, double tolerance);

/// The path of a file in the checkout.
QString sourcePath(const QString& name);

/// The path of a file under tests/data.
QString dataPath(const QString& name);

QByteArray readAll(const QString& path);
void writeAll(const QString& path, const QByteArray& bytes);
QJsonObject readJson(const QString& path);

/// The rows of a table with a header line and no quoting, each by column name.
QList<QHash<QString, QString>> readTable(const QString& path, QChar separator = u'\t');

Policy policyOf(const QString& formula, std::optional<int> retries = 10);

} // namespace retryscope::test
