#include "preset_picker.h"

#include "core/base/tr.h"
#include "core/policy/policy_fields.h"
#include "core/presets/options.h"
#include "core/text/format.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/controls/prompts.h"
#include "ui/editor/preset_note.h"
#include "ui/import/policy_preview.h"
#include "ui/import/preset_tree.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace retryscope {
namespace {

QString tableRow(const QString& name, const QString& value, const QString& option)
{
    return QString("<tr><td>%1&emsp;</td><td>%2&emsp;</td><td><code>%3</code></td></tr>")
        .arg(name.toHtmlEscaped(), value.toHtmlEscaped(), option.toHtmlEscaped());
}

/// Each default under our name and the library's.
QString optionsTable(const Preset& preset)
{
    const Policy& policy = preset.policy;
    const auto nameOf = [&](const QString& ours) { return optionSetting(preset, ours).name; };
    const auto count = [&](int first) {
        return policy.retries ? QString::number(*policy.retries + first) : Tr::tr("unlimited");
    };
    QString rows;
    for (const Parameter& parameter : policy.parameters) {
        const QString state = parameter.value > 0 ? Tr::tr("on") : Tr::tr("off");
        const bool isSwitch = parameter.kind == Parameter::Kind::Switch;
        rows += tableRow(parameter.name, isSwitch ? state : valueText(parameter), parameter.option);
    }
    rows += tableRow(Tr::tr("retries"), count(0), nameOf("retries"));
    rows += tableRow(Tr::tr("attempts"), count(1), nameOf("attempts"));
    for (const QString& key : QStringList{"timeout", "deadline"}) {
        if (const Field<Policy>& field = policyField(key); !field.isDefault(policy))
            rows += tableRow(Tr::tr(field.label), field.text(field.get(policy)), nameOf(key));
    }
    return "<table cellpadding=1>" + rows + "</table>";
}

} // namespace

PresetPicker::PresetPicker(QWidget* parent)
    : QDialog(parent), m_search(new QLineEdit), m_tree(new PresetTree),
      m_nothing(new MessageLabel(MessageLabel::Tone::Quiet)), m_details(new QWidget),
      m_title(new MessageLabel), m_note(new PresetNote), m_preview(new PolicyPreview),
      m_options(new QLabel), m_remove(new QPushButton(Tr::tr("&Remove…"))),
      m_add(new QPushButton(Tr::tr("&Add")))
{
    setWindowTitle(Tr::tr("Policy from a Preset"));
    m_search->setAccessibleName(Tr::tr("Search"));
    m_search->setPlaceholderText(Tr::tr("Search by library, language or option"));
    m_search->setClearButtonEnabled(true);
    layOut();
    connect(m_search, &QLineEdit::textChanged, m_tree, &PresetTree::filter);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, &PresetPicker::showCurrent);
    connect(m_tree, &QTreeWidget::itemDoubleClicked, m_add, &QPushButton::click);
    connect(m_remove, &QPushButton::clicked, this, &PresetPicker::removeCurrent);
    m_tree->filter({});
    m_search->setFocus();
}

std::optional<Policy> PresetPicker::policy() const
{
    const Preset* preset = m_tree->currentPreset();
    return preset ? std::optional(preset->policy) : std::nullopt;
}

void PresetPicker::keyPressEvent(QKeyEvent* event)
{
    if (!m_search->hasFocus() || !m_tree->browse(event->key()))
        QDialog::keyPressEvent(event);
}

QWidget* PresetPicker::makeDetails()
{
    QFont large;
    large.setBold(true);
    large.setPointSizeF(fontInfo().pointSizeF() * 1.25);
    m_title->setFont(large);
    m_options->setTextFormat(Qt::RichText);
    m_options->setWordWrap(true);
    QVBoxLayout* details = makeColumn(m_details);
    details->setSpacing(10);
    details->addWidget(m_title);
    details->addWidget(m_note);
    details->addWidget(m_preview);
    details->addWidget(makeHeading(Tr::tr("Defaults")));
    details->addWidget(m_options);

    auto* scroll = new QScrollArea;
    QVBoxLayout* column = makeScrollingColumn(scroll);
    column->addWidget(m_nothing);
    column->addWidget(m_details);
    return scroll;
}

void PresetPicker::layOut()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_add, QDialogButtonBox::AcceptRole);
    buttons->addButton(m_remove, QDialogButtonBox::ResetRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_search, 0, 0);
    grid->addWidget(m_tree, 1, 0);
    grid->addWidget(makeDetails(), 0, 1, 2, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    m_add->setDefault(true);
    resize(QSize(labelWidth(*this) * 10, fontMetrics().height() * 34)
               .boundedTo(screen()->availableSize() * 0.9));
}

void PresetPicker::showCurrent()
{
    const Preset* preset = m_tree->currentPreset();
    m_add->setEnabled(preset);
    m_remove->setVisible(preset && preset->isOwn);
    m_details->setVisible(preset);
    m_nothing->setMessage(preset ? QString()
                                 : Tr::tr("No preset is selected. If your library is not here, "
                                          "start from one like it, or paste its code."));
    if (!preset)
        return;
    m_title->setMessage(preset->policy.name);
    m_note->display(*preset);
    m_preview->display(preset->policy);
    m_options->setText(optionsTable(*preset));
}

void PresetPicker::removeCurrent()
{
    const Preset preset = *m_tree->currentPreset();
    if (!confirm(this, Tr::tr("Remove “%1” from your own presets?").arg(preset.policy.name),
                 Tr::tr("&Remove")))
        return;
    if (const Status removed = removeUserPreset(preset.id); !removed)
        showError(this, removed.error().message);
    m_tree->reload();
    m_tree->filter(m_search->text());
}

std::optional<Policy> pickPreset(QWidget* parent)
{
    PresetPicker picker(parent);
    return picker.exec() == QDialog::Accepted ? picker.policy() : std::nullopt;
}

} // namespace retryscope
