#include "clock_bar.h"

#include "core/base/tr.h"
#include "core/report/clock.h"
#include "ui/controls/message_label.h"
#include "ui/controls/value_field.h"
#include "ui/document/document.h"
#include "ui/table/table_options.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QToolButton>

namespace retryscope {
namespace {

void addLabelled(QBoxLayout& row, ValueField* field)
{
    auto* label = new QLabel(field->accessibleName());
    label->setBuddy(field);
    field->setColumns(20);
    row.addWidget(label);
    row.addWidget(field);
}

QCompleter* makeZoneCompleter(QObject* parent)
{
    auto* completer = new QCompleter(timeZoneNames(), parent);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    return completer;
}

} // namespace

ClockBar::ClockBar(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    auto* message = new MessageLabel(MessageLabel::Tone::Error);
    m_zone =
        new ValueField(Tr::tr("Time zone"), std::bind_front(&ClockBar::setZone, this), message);
    m_time =
        new ValueField(Tr::tr("First failure"), std::bind_front(&ClockBar::setTime, this), message);
    auto* now = new QToolButton;
    now->setText(Tr::tr("Now"));

    auto* row = new QHBoxLayout;
    addLabelled(*row, m_zone);
    addLabelled(*row, m_time);
    row->addWidget(now);
    row->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 6, 2);
    layout->addLayout(row);
    layout->addWidget(message);

    connect(now, &QToolButton::clicked, this,
            [this] { setFirstFailure(clockTimeNow(firstFailure().timeZone())); });
    connect(&document, &Document::workspaceChanged, this, &ClockBar::follow);
    follow();
}

void ClockBar::follow()
{
    const QDateTime time = firstFailure();
    if (time.isValid()) {
        m_zone->setValueText(QString::fromUtf8(time.timeZone().id()));
        m_time->setValueText(clockTimeText(time));
        if (!m_zone->completer())
            m_zone->setCompleter(makeZoneCompleter(this));
    } else {
        m_zone->revert();
        m_time->revert();
    }
    setVisible(time.isValid());
}

Status ClockBar::setZone(const QString& text)
{
    const Result<QTimeZone> zone = parseTimeZone(text);
    RETURN_IF_ERROR(zone);
    setFirstFailure(firstFailure().toTimeZone(*zone));
    return done;
}

Status ClockBar::setTime(const QString& text)
{
    const Result<QDateTime> time = parseClockTime(text, firstFailure().timeZone());
    RETURN_IF_ERROR(time);
    setFirstFailure(*time);
    return done;
}

void ClockBar::setFirstFailure(const QDateTime& time)
{
    editTableOptions(m_document, [&](TableOptions& options) { options.firstFailure = time; });
}

QDateTime ClockBar::firstFailure() const
{
    return m_document.workspace().table.firstFailure;
}

} // namespace retryscope
