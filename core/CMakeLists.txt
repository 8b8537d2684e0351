file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(retryscope_core STATIC ${sources})
compile_by_folder(retryscope_core)
target_include_directories(retryscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(retryscope_core SYSTEM PRIVATE ${YAML_INCLUDE_DIR})
target_link_libraries(retryscope_core PUBLIC Qt6::Core Qt6::Concurrent Boost::headers
    PRIVATE tree_sitter ${YAML_LIBRARY})
target_link_libraries(retryscope_core PRIVATE ${UTF8PROC_LIBRARY})
target_include_directories(retryscope_core SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_precompile_headers(retryscope_core PRIVATE
    <QCoreApplication> <QHash> <QJsonArray> <QJsonObject> <QRegularExpression> <QStringList>
    <algorithm> <cmath> <functional> <memory> <optional> <span> <stop_token> <variant> <vector>)

# The evaluator's loops vectorize only if they need not set errno or trap.
target_compile_options(retryscope_core PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno -fno-trapping-math -ffp-contract=off>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE data CONFIGURE_DEPENDS ${resources}/*.json ${resources}/*.retryscope)
qt_add_resources(retryscope_core data PREFIX / BASE ${resources} FILES ${data})

qt_add_translation(catalogues ${resources}/translations/retryscope_ja.ts OPTIONS -silent)
qt_add_resources(retryscope_core translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogues})
add_custom_target(update_translations
    COMMAND Qt6::lupdate -I . -locations none -no-obsolete app core ui
            -ts ${resources}/translations/retryscope_ja.ts
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
