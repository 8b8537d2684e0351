#pragma once

#include <QAbstractListModel>

namespace retryscope {

class Document;

/// The entries of a document, to tick, rename and move. Each of those is an edit of the document.
class PolicyListModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit PolicyListModel(Document& document, QObject* parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] Qt::DropActions supportedDropActions() const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    /// Moves one row at a time.
    bool moveRows(const QModelIndex& fromParent, int from, int count, const QModelIndex& toParent,
                  int before) override;

private:
    struct Item {
        int style;
        QString name;
        bool visible;
        QString error;

        bool operator==(const Item&) const = default;
    };

    void follow();

    Document& m_document;
    QList<Item> m_items;
};

} // namespace retryscope
