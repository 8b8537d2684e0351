#include "knob_row.h"

#include "core/base/tr.h"
#include "ui/controls/choice_box.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/controls/value_field.h"
#include "ui/controls/value_slider.h"
#include "ui/editor/list_editor.h"

#include <QCheckBox>
#include <QHBoxLayout>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

SliderScale scaleOf(const Parameter& parameter)
{
    const SliderScale::Kind kind = parameter.kind == Kind::Duration ? SliderScale::Kind::Duration
                                   : parameter.kind == Kind::Whole  ? SliderScale::Kind::Whole
                                                                    : SliderScale::Kind::Number;
    return {kind, parameter.low, parameter.high};
}

} // namespace

KnobRow::KnobRow(Document& document, Knob knob, QWidget* parent)
    : QWidget(parent), m_knob(std::move(knob)), m_row(new QHBoxLayout), m_heading(new QLabel),
      m_label(new QLabel), m_onBox(new QCheckBox), m_switch(new QCheckBox),
      m_choice(new ChoiceBox(m_knob.label)),
      m_slider(new ValueSlider(Tr::tr("%1 slider").arg(m_knob.label))),
      m_caption(new MessageLabel(MessageLabel::Tone::Quiet)),
      m_message(new MessageLabel(MessageLabel::Tone::Error)),
      m_field(new ValueField(
          m_knob.label, [this](const QString& text) { return commit(text); }, m_message)),
      m_list(new ListEditor(
          m_knob.label,
          [this](const QList<double>& items) {
              Parameter next = m_parameter;
              next.items = items;
              return m_knob.write(next, 0);
          },
          m_message))
{
    layOut();
    connect(m_slider, &ValueSlider::gestureStarted, this,
            [this] { m_gesture = Document::newGesture(); });
    connect(m_slider, &ValueSlider::amountEdited, this,
            [this](double amount) { write(amount, m_gesture); });
    connect(m_switch, &QCheckBox::clicked, this, [this](bool on) { write(on ? 1 : 0); });
    connect(m_choice, &QComboBox::activated, this, [this](int index) { write(index); });
    connect(m_onBox, &QCheckBox::clicked, this, &KnobRow::switchOn);
    connect(&document, &Document::currentChanged, this, [this] {
        m_lastOn.reset();
        m_field->revert();
        m_message->setMessage({});
    });
}

void KnobRow::layOut()
{
    const int width = labelWidth(*this);
    const auto elided = [this](int room) {
        return fontMetrics().elidedText(m_knob.label, Qt::ElideMiddle, room);
    };
    m_label->setTextFormat(Qt::PlainText);
    // A long name, as code has them, gets a line of its own.
    m_heading->setTextFormat(Qt::PlainText);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_heading->setText(elided(4 * width));
    m_heading->setToolTip(plainToolTip(m_knob.label));
    m_label->setText(elided(width) == m_knob.label ? m_knob.label : QString());
    m_onBox->setText(elided(width - m_onBox->sizeHint().width()));
    m_onBox->setAccessibleName(Tr::tr("Use %1").arg(m_knob.label));
    m_switch->setAccessibleName(m_knob.label);
    for (QWidget* label : std::initializer_list<QWidget*>{m_label, m_onBox}) {
        // A check box may need a few pixels more than its elided text was given.
        label->setMinimumWidth(width);
        label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        label->setToolTip(plainToolTip(m_knob.label));
        m_row->addWidget(label);
    }
    m_row->addWidget(m_switch, 1);
    m_row->addWidget(m_choice, 1);
    m_row->addWidget(m_slider, 1);
    m_row->addWidget(m_list, 1);
    m_row->addWidget(m_field);

    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.85);
    m_caption->setFont(small);
    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(0);
    m_row->setSpacing(6);
    column->addWidget(m_heading);
    column->addLayout(m_row);
    column->addWidget(m_caption);
    column->addWidget(m_message);
}

void KnobRow::display(const Parameter& parameter, const QString& caption)
{
    const bool hasNewChoices = std::exchange(m_parameter, parameter).choices != parameter.choices;
    if (hasNewChoices)
        showChoices();
    const bool isChoice = parameter.kind == Kind::Choice;
    m_choice->setVisible(isChoice);
    m_choice->setCurrentIndex(isChoice && !parameter.isMissing() ? static_cast<int>(parameter.value)
                                                                 : -1);
    const bool isSwitch = parameter.kind == Kind::Switch;
    const bool isList = parameter.kind == Kind::List;
    const bool hasOnBox = parameter.canBeOff && m_knob.valueWhenOn;
    m_heading->setVisible(!hasOnBox && m_label->text() != m_knob.label);
    m_label->setVisible(!hasOnBox);
    m_onBox->setVisible(hasOnBox);
    m_onBox->setChecked(!parameter.isOff());

    m_switch->setVisible(isSwitch);
    m_switch->setChecked(parameter.value > 0);
    m_switch->setText(parameter.isMissing()   ? Tr::tr("needs a value")
                      : m_switch->isChecked() ? Tr::tr("on")
                                              : Tr::tr("off"));

    const QString text = m_knob.text(parameter);
    constexpr int longestBesideSlider = 5;
    const bool isCrowdedOut = m_isShared && text.size() > longestBesideSlider &&
                              !m_slider->hasFocus() && !m_slider->isSliderDown();
    m_slider->setVisible(!isSwitch && !isList && !isChoice && !isCrowdedOut);
    m_slider->setAmount(parameter.isMissing() ? 0 : parameter.value, scaleOf(parameter));
    m_slider->setMuted(!std::isfinite(parameter.value));
    m_slider->setAccessibleDescription(text);

    const bool hasItems =
        isList && !parameter.isMissing() && parameter.items.size() <= ListEditor::mostItems;
    m_list->setVisible(hasItems);
    if (hasItems)
        m_list->display(parameter.items);
    m_field->setVisible(!isSwitch && !isChoice && !hasItems);
    m_field->setSizePolicy(isList ? QSizePolicy::Expanding : QSizePolicy::Fixed,
                           QSizePolicy::Fixed);
    m_field->setAlignment(isList ? Qt::AlignLeft : Qt::AlignRight);
    m_field->setPlaceholderText(parameter.isMissing() ? Tr::tr("value?") : QString());
    m_field->setToolTip(isList ? plainToolTip(text) : QString());
    m_field->setValueText(text);
    m_caption->setMessage(caption == m_knob.label ? QString() : caption);
}

void KnobRow::showChoices()
{
    m_choice->clear();
    for (int i = 0; i < m_parameter.choices.size(); ++i) {
        const Knob::Choice choice = m_knob.choices.value(i, {m_parameter.choices[i], {}});
        m_choice->addItem(choice.label);
        m_choice->setItemData(i, choice.help, Qt::ToolTipRole);
    }
}

void KnobRow::append(QWidget* widget)
{
    m_isShared = true;
    m_field->setColumns(4);
    m_row->addWidget(widget);
}

void KnobRow::addButton(QWidget* widget)
{
    m_row->insertWidget(m_row->indexOf(m_field), widget);
}

void KnobRow::write(double value, Document::Gesture gesture)
{
    Parameter next = m_parameter;
    next.value = value;
    const Status status = m_knob.write(next, gesture);
    m_message->setMessage(status ? QString() : status.error().message);
    if (!status)
        display(Parameter(m_parameter), m_caption->text());
}

Status KnobRow::commit(const QString& text)
{
    const Result<Parameter> next = m_knob.parse(m_parameter, text);
    return next ? m_knob.write(*next, 0) : next.error();
}

void KnobRow::switchOn(bool on)
{
    if (!on && !m_parameter.isMissing())
        m_lastOn = m_parameter.value;
    write(!on ? infinity : m_lastOn ? *m_lastOn : m_knob.valueWhenOn());
}

} // namespace retryscope
