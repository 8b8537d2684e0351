#include "notice.h"

#include "ui/controls/layout.h"

#include <QGridLayout>
#include <QPushButton>

namespace retryscope {

Notice::Notice(QWidget* parent)
    : QWidget(parent), m_message(new MessageLabel), m_grid(new QGridLayout)
{
    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(4);
    column->addWidget(m_message);
    column->addLayout(m_grid);
}

void Notice::display(const QString& message, MessageLabel::Tone tone, const QList<Fix>& fixes)
{
    m_message->setMessage(message, tone);
    m_fixes = fixes;
    while (m_buttons.size() < fixes.size()) {
        auto* button = new QPushButton(this);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button, &QPushButton::clicked, this, [this, button, index = m_buttons.size()] {
            // Hiding it would pass the focus on, and select the text of some field.
            button->clearFocus();
            emit fixChosen(Fix(m_fixes[index]));
        });
        m_buttons << button;
    }
    // Two to a row; with an odd number, the first and likeliest has a row to itself.
    const int odd = static_cast<int>(fixes.size() % 2);
    for (int i = 0; i < m_buttons.size(); ++i) {
        QPushButton* button = m_buttons[i];
        m_grid->removeWidget(button);
        button->setVisible(i < fixes.size());
        if (i >= fixes.size())
            continue;
        button->setText(buttonText(fixes[i].label));
        const int cell = i == 0 ? 0 : i + odd;
        m_grid->addWidget(button, cell / 2, cell % 2, 1, i == 0 ? 1 + odd : 1);
    }
}

} // namespace retryscope
