#include "prompts.h"

#include "core/base/tr.h"

#include <QPushButton>

namespace retryscope {
namespace {

std::unique_ptr<QMessageBox> makeBox(QWidget* parent, const QString& message,
                                     QMessageBox::StandardButtons buttons)
{
    auto box =
        std::make_unique<QMessageBox>(QMessageBox::Warning, "retryscope", message, buttons, parent);
    box->setTextFormat(Qt::PlainText);
    // Some desktops call it "Close without Saving", also where nothing closes.
    if (QAbstractButton* discard = box->button(QMessageBox::Discard))
        discard->setText(Tr::tr("&Discard"));
    return box;
}

} // namespace

void showError(QWidget* parent, const QString& message)
{
    QMessageBox* box = makeBox(parent, message, QMessageBox::Ok).release();
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool confirm(QWidget* parent, const QString& message, const QString& action)
{
    const auto box = makeBox(parent, message, QMessageBox::Cancel);
    const QAbstractButton* accept = box->addButton(action, QMessageBox::AcceptRole);
    box->setDefaultButton(QMessageBox::Cancel);
    box->exec();
    return box->clickedButton() == accept;
}

QMessageBox::StandardButton askToSave(QWidget* parent, const QString& message)
{
    const auto box =
        makeBox(parent, message, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);

    box->setDefaultButton(QMessageBox::Save);
    box->exec();
    return box->standardButton(box->clickedButton());
}

} // namespace retryscope
