#include "recipe_section.h"

#include "core/base/tr.h"
#include "core/formula/syntax.h"
#include "core/policy/recipe.h"
#include "core/presets/settings.h"
#include "ui/controls/choice_box.h"
#include "ui/controls/layout.h"

#include <QStandardItemModel>
#include <QVBoxLayout>

namespace retryscope {
namespace {

template <typename Choice>
void addChoice(ChoiceBox* box, Choice choice, const QString& title, const QString& tip)
{
    box->addItem(title, static_cast<int>(choice));
    box->setItemData(box->count() - 1, tip, Qt::ToolTipRole);
}

template <typename Choice>
Choice chosen(const ChoiceBox* box)
{
    return static_cast<Choice>(box->currentData().toInt());
}

ChoiceBox* makeGrowthBox()
{
    auto* box = new ChoiceBox(Tr::tr("Growth"));
    box->setPlaceholderText(Tr::tr("Custom"));
    addChoice(box, Growth::Exponential, Tr::tr("Exponential"), "1, 2, 4, 8, 16 …");
    addChoice(box, Growth::Polynomial, Tr::tr("Polynomial"), "1, 4, 9, 16, 25 …");
    addChoice(box, Growth::Linear, Tr::tr("Linear", "growth"), "1, 2, 3, 4, 5 …");
    addChoice(box, Growth::Constant, Tr::tr("Constant"), "1, 1, 1, 1, 1 …");
    addChoice(box, Growth::Fibonacci, Tr::tr("Fibonacci"), "1, 1, 2, 3, 5 …");
    addChoice(box, Growth::List, Tr::tr("List of delays"), Tr::tr("The last one repeats"));
    return box;
}

ChoiceBox* makeJitterBox()
{
    auto* box = new ChoiceBox(Tr::tr("Randomness"));
    box->setPlaceholderText(Tr::tr("Custom"));
    addChoice(box, Jitter::None, Tr::tr("None"), Tr::tr("Every client waits the same time"));
    addChoice(box, Jitter::Full, Tr::tr("0 to 100% (full jitter)"), Tr::tr("From 0 to the delay"));
    addChoice(box, Jitter::Equal, Tr::tr("50 to 100% (equal jitter)"),
              Tr::tr("From half the delay to all of it"));
    addChoice(box, Jitter::Share, Tr::tr("Plus or minus a percentage"),
              Tr::tr("The delay, plus or minus a share of it"));
    addChoice(box, Jitter::Added, Tr::tr("Plus a random time"),
              Tr::tr("The delay, plus up to a fixed time"));
    addChoice(box, Jitter::AddedPerRetry, Tr::tr("Plus a growing random time"),
              Tr::tr("The delay, plus up to a fixed time for each retry so far"));
    addChoice(box, Jitter::Decorrelated, Tr::tr("Decorrelated"),
              Tr::tr("From the base to three times the previous delay"));
    return box;
}

ChoiceBox* makePlaceBox()
{
    auto* box = new ChoiceBox(Tr::tr("Jitter and cap"));
    addChoice(box, JitterPlace::BeforeCap, Tr::tr("Within the cap"),
              Tr::tr("No delay passes the cap, but clients that reach it retry together"));
    addChoice(box, JitterPlace::AfterCap, Tr::tr("After the cap"),
              Tr::tr("Clients stay spread out at the cap"));
    return box;
}

} // namespace

RecipeSection::RecipeSection(Document& document)
    : EditorSection(document), m_growth(makeGrowthBox()), m_jitter(makeJitterBox()),
      m_place(makePlaceBox()), m_growthRow(new QWidget), m_placeRow(new QWidget)
{
    QVBoxLayout* column = makeColumn(this);
    m_growthRow->setLayout(makeRow(m_growth->accessibleName(), {m_growth}));
    column->addWidget(m_growthRow);
    auto* jitterRow = new QWidget;
    jitterRow->setLayout(makeRow(m_jitter->accessibleName(), {m_jitter}));
    column->addWidget(jitterRow);
    column->setSpacing(4);
    m_placeRow->setLayout(makeRow({}, {m_place}));
    column->addWidget(m_placeRow);

    connect(m_growth, &QComboBox::activated, this, [this, &document] {
        const Policy next = withGrowth(policy(), chosen<Growth>(m_growth));
        const Result<Policy> followed = withFollowers(policy(), next);
        document.editPolicy(Tr::tr("Change growth"), followed ? *followed : next);
    });
    // These two are disabled while the formula does not parse, which is all that can fail them.
    connect(m_jitter, &QComboBox::activated, this, [this, &document] {
        document.editPolicy(Tr::tr("Change jitter"),
                            *withJitter(policy(), chosen<Jitter>(m_jitter)));
    });
    connect(m_place, &QComboBox::activated, this, [this, &document] {
        document.editPolicy(Tr::tr("Move jitter"),
                            *withJitterPlace(policy(), chosen<JitterPlace>(m_place)));
    });
}

void RecipeSection::display(const Policy& policy)
{
    const std::tuple shown{policy.formula, policy.parameters.size(), policy.counters};
    if (std::exchange(m_shown, shown) == shown)
        return;
    const Recipe recipe = recipeOf(policy);
    m_growth->choose(static_cast<int>(recipe.growth));
    // A library's own choice of growth takes the place of ours.
    m_growthRow->setVisible(!isLibraryParameter(policy, "growth"));
    m_jitter->choose(static_cast<int>(recipe.jitter));
    const bool parses = static_cast<bool>(parseFormula(policy.formula));
    m_jitter->setEnabled(parses);
    m_place->setEnabled(parses);
    // No choice can take away draws that the user wrote, only the jitter around them.
    QStandardItem* none = qobject_cast<QStandardItemModel*>(m_jitter->model())->item(0);
    none->setEnabled(!recipe.hasOwnDraws || recipe.jitter != Jitter::Custom);
    if (parses)
        m_placeRow->setVisible(recipe.place.has_value());
    if (recipe.place)
        m_place->choose(static_cast<int>(*recipe.place));
}

} // namespace retryscope
