#pragma once

#include "ui/document/document.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QHBoxLayout;
class QLabel;

namespace retryscope {

class ChoiceBox;
class ListEditor;
class MessageLabel;
class ValueField;
class ValueSlider;

/// A value that the user tunes, described as a parameter whether or not a formula names it.
struct Knob {
    struct Choice {
        QString label;
        QString help;
    };

    QString label;
    std::function<Status(const Parameter&, Document::Gesture)> write;
    std::function<Result<Parameter>(const Parameter&, const QString&)> parse = parseValue;
    std::function<QString(const Parameter&)> text = valueText;
    /// What a value that can be off is switched on to, unless it was on before.
    std::function<double()> valueWhenOn = {};
    QList<Choice> choices = {}; ///< What to show in place of the words of a choice.
};

/// A knob's label, slider and field, or what suits a switch or a list in their place.
class KnobRow : public QWidget {
    Q_OBJECT

public:
    KnobRow(Document& document, Knob knob, QWidget* parent = nullptr);

    /// `caption` goes under the row, in small print.
    void display(const Parameter& parameter, const QString& caption = {});
    /// Puts `widget` after the field, which narrows to make room.
    void append(QWidget* widget);
    void addButton(QWidget* widget);

private:
    void layOut();
    void write(double value, Document::Gesture gesture = 0);
    Status commit(const QString& text);
    void switchOn(bool on);
    void showChoices();

    Knob m_knob;
    Parameter m_parameter;
    std::optional<double> m_lastOn;
    Document::Gesture m_gesture = 0;

    QHBoxLayout* m_row;
    QLabel* m_heading;
    QLabel* m_label;
    QCheckBox* m_onBox;
    QCheckBox* m_switch;
    ChoiceBox* m_choice;
    ValueSlider* m_slider;
    MessageLabel* m_caption;
    MessageLabel* m_message;
    ValueField* m_field;
    ListEditor* m_list;
    bool m_isShared = false; ///< With what was appended.
};

} // namespace retryscope
