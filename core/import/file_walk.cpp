#include "file_walk.h"

#include "core/base/tr.h"
#include "core/import/ignore_rules.h"
#include "core/import/import.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

#include <algorithm>
#include <filesystem>

namespace retryscope {
namespace {

bool isForeignFolder(const QString& name)
{
    static const QSet<QString> names{"node_modules",  "bower_components",
                                     "vendor",        "_vendor",
                                     "vendored",      "third_party",
                                     "third-party",   "thirdparty",
                                     "site-packages", ".venv",
                                     "venv",          ".tox",
                                     ".yarn",         ".terraform",
                                     "_build",        "dist",
                                     ".next",         "generated",
                                     "__generated__", "test",
                                     "tests",         "__tests__",
                                     "__mocks__",     "spec",
                                     "e2e",           "testdata",
                                     "testing",       "fixtures",
                                     "__fixtures__"};
    static const QRegularExpression testProject(
        R"(\.\w*Tests?$|^\w+Test$|^(e2e|integration|unit|staging)[-_](test|spec)s?$)");
    return names.contains(name.toLower()) || name.contains(testProject);
}

bool isForeignFile(const QString& name)
{
    static const QRegularExpression pattern(
        R"(^(?:test_.*|conftest|tests)\.py$|^tests\.rs$|^test_(?:utils?|helpers?)\.\w+$|_(?:test|spec)\.\w+$|\.(?:test|spec|min|pb|d|g|Designer|generated)\.\w+$|_pb2(?:_grpc)?\.py$|[a-z0-9](?:Tests?|IT)\.(?:java|cs|php)$|^(?:package-lock\.json|pnpm-lock\.yaml)$)");
    return name.contains(pattern);
}

struct FolderWalk {
    bool everything;
    const std::stop_token& stop;
    WalkedFiles found = {};

    // Uses std::filesystem, which takes each entry's type from the listing. QDirIterator would make
    // a system call for every entry.
    void enter(const QString& folder, IgnoreRules rules)
    {
        if (!everything)
            rules.read(folder);
        std::error_code error;
        std::filesystem::directory_iterator entries(folder.toStdU16String(), error);
        for (; !error && entries != end(entries) && !stop.stop_requested();
             entries.increment(error))
            visit(*entries, rules);
        if (error)
            found.files << WalkedFile{
                folder, false,
                Tr::tr("Cannot read %1: %2.").arg(folder, QString::fromLocal8Bit(error.message()))};
    }

    void visit(const std::filesystem::directory_entry& entry, const IgnoreRules& rules)
    {
        std::error_code unknown;
        if (entry.is_symlink(unknown))
            return;
        const QString path =
            QDir::fromNativeSeparators(QFile::decodeName(entry.path().string().c_str()));
        const QString name = path.sliced(path.lastIndexOf(u'/') + 1);
        const bool isFolder = entry.is_directory(unknown);
        if (isFolder ? name == ".git" : !entry.is_regular_file(unknown) || !isImportable(name))
            return;
        if (!everything && rules.ignores(path, isFolder))
            return;
        if (!everything && (isFolder ? isForeignFolder(name) : isForeignFile(name)))
            ++found.passedOver;
        else if (isFolder)
            enter(path, rules);
        else
            found.files << WalkedFile{path};
    }
};

} // namespace

Result<WalkedFiles> walkFiles(const QStringList& paths, bool everything,
                              const std::stop_token& stop)
{
    FolderWalk walk{everything, stop};
    for (const QString& given : paths) {
        const QFileInfo info(given);
        const QString path = QDir::cleanPath(info.absoluteFilePath());
        if (!info.exists())
            return Error{Tr::tr("There is no file or folder %1.").arg(given)};
        if (info.isDir())
            walk.enter(path, IgnoreRules::above(path));
        else
            walk.found.files << WalkedFile{path, true};
    }
    QList<WalkedFile>& files = walk.found.files;
    std::ranges::sort(files, {}, [](const WalkedFile& file) {
        return std::pair(QStringView(file.path), !file.isNamed);
    });
    files.erase(std::ranges::unique(files, {}, &WalkedFile::path).begin(), files.end());
    return stop.stop_requested() ? Error::cancelled() : Result(walk.found);
}

bool looksGenerated(QByteArrayView bytes, const QString& path)
{
    // A bundler's output has a few endless lines, whatever it is called.
    constexpr qsizetype minifiedLine = 500;
    constexpr qsizetype smallestBundle = 5'000;
    if (path.endsWith("js") && bytes.size() > smallestBundle &&
        bytes.size() / (bytes.count('\n') + 1) > minifiedLine)
        return true;
    static const QRegularExpression mark(
        R"((?im)^\W{1,4}.{0,60}(?:code generated .*do not edit|@generated\b|<auto-?generated|generated .*do not (?:edit|modify)))");
    return QString::fromUtf8(bytes.first(std::min<qsizetype>(bytes.size(), 1'500))).contains(mark);
}

} // namespace retryscope
