#include "console.h"

#include "core/base/tr.h"
#include "core/text/plain_text.h"

#include <QFile>
#include <QTextStream>

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace retryscope::cli {

Status print(const std::function<void(QTextStream&)>& write)
{
    QFile file;
    if (file.open(stdout, QIODevice::WriteOnly)) {
        QTextStream out(&file);
        write(out);
        out.flush();
        if (out.status() == QTextStream::Ok)
            return done;
    }
    return Error{.message = Tr::tr("Cannot write to standard output: %1.").arg(file.errorString()),
                 .kind = Error::Kind::System};
}

Status print(const QString& text)
{
    return print([&](QTextStream& out) { out << text; });
}

void complain(const QString& message)
{
    QTextStream(stderr) << "retryscope: " << printable(message, u"\n") << '\n';
}

ProgressLine::ProgressLine(QString pattern)
    : m_pattern(std::move(pattern)), m_isTerminal(isatty(fileno(stderr)) != 0)
{
}

ProgressLine::~ProgressLine()
{
    replaceLine({});
}

void ProgressLine::show(double share)
{
    if (m_isTerminal)
        replaceLine(m_pattern.arg(static_cast<int>(share * 100)));
}

void ProgressLine::replaceLine(const QString& text)
{
    if (text == m_shown)
        return;
    QTextStream(stderr) << '\r' << QString(terminalWidth(m_shown), u' ') << '\r' << text;
    m_shown = text;
}

} // namespace retryscope::cli
