#include "help.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMessageBox>
#include <QScreen>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace retryscope {
namespace {

using Rows = QList<std::pair<QString, QString>>;

QString paragraph(const QString& text)
{
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

/// Pieces of formula, each beside its meaning.
QString section(const QString& title, const Rows& rows)
{
    QString html = "<h3>" + title.toHtmlEscaped() + "</h3><table width='100%' cellpadding='3'>";
    for (const auto& [code, meaning] : rows) {
        html += QString("<tr><td width='46%'><code>%1</code></td><td>%2</td></tr>")
                    .arg(code.toHtmlEscaped(), meaning.toHtmlEscaped());
    }
    return html + "</table>";
}

QString formulaPage()
{
    const Rows examples{{"min(cap, base * 2**(n - 1))", Tr::tr("Doubles from base, up to a cap.")},
                        {"uniform(0, min(cap, base * 2**n))", Tr::tr("Full jitter.")},
                        {"d = base * 2**n; d/2 + uniform(0, d/2)",
                         Tr::tr("A binding names a value. A draw in it is drawn once.")},
                        {"[5s, 5min, 30min][n - 1]",
                         Tr::tr("A list, indexed from 0. Past its end the last item repeats.")}};
    const Rows names{
        {"n", Tr::tr("The retry, counted from 1.")},
        {"retry_count", Tr::tr("The retry, counted from 0.")},
        {"retry_limit", Tr::tr("The number of retries.")},
        {"prev, prev(d)", Tr::tr("The delay, or a binding, at the previous retry; 0 at first.")},
        {"base, cap, …", Tr::tr("Any other name is a parameter with a slider, or a counter.")}};
    const Rows draws{{"rand()", Tr::tr("A real number from 0 up to, but not including, 1.")},
                     {"rand(k)", Tr::tr("A whole number from 0 to k - 1.")},
                     {"uniform(a, b)", Tr::tr("A real number from a to b.")},
                     {"randint(a, b)", Tr::tr("A whole number from a to b, both included.")}};
    const Rows arithmetic{
        {"1.5  1e3  250ms  2s  5min  1h  1d", Tr::tr("Numbers, and durations in seconds.")},
        {"+ - * / // % ** ^ <<",
         Tr::tr("Precedence is as in Python. // floors, and ^ is a power like **.")},
        {"< <= == != >= > && || !", Tr::tr("Tests give 1 or 0.")},
        {"test ? a : b", Tr::tr("The branch that is not taken cannot fail.")},
        {functionNames().join(u' '),
         Tr::tr("Functions. log is natural. Checks such as int32 and item end the schedule with a "
                "warning where real code would fail.")}};
    return paragraph(Tr::tr("A formula gives the delay before retry n, in seconds.")) +
           section(Tr::tr("Examples"), examples) + section(Tr::tr("Names"), names) +
           section(Tr::tr("Random draws"), draws) + section(Tr::tr("Arithmetic"), arithmetic);
}

QDialog* makeFormulaHelp(QWidget* window)
{
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle(Tr::tr("Formulas"));
    auto* page = new QTextBrowser(dialog);
    page->setAccessibleName(dialog->windowTitle());
    page->document()->setDocumentMargin(12);
    page->setHtml(formulaPage());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, dialog);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(page);
    layout->addWidget(buttons);
    dialog->resize(QSize(780, 600).boundedTo(dialog->screen()->availableSize() * 0.9));
    return dialog;
}

} // namespace

void showFormulaHelp(QWidget* window)
{
    const QString name = "formulaHelp";
    auto* dialog = window->findChild<QDialog*>(name);
    if (!dialog) {
        dialog = makeFormulaHelp(window);
        dialog->setObjectName(name);
    }
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

void showAbout(QWidget* window)
{
    QMessageBox::about(
        window, Tr::tr("About retryscope"),
        "<h3>retryscope " + QCoreApplication::applicationVersion() + "</h3>" +
            paragraph(Tr::tr("Shows what a retry policy really does.")) +
            paragraph(Tr::tr("Built with Qt and libyaml. The chart uses Qt Charts, which is "
                             "licensed under the GPL, version 3, or commercially.")));
}

} // namespace retryscope
