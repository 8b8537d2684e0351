file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(retryscope_ui STATIC ${sources})
compile_by_folder(retryscope_ui)
set_target_properties(retryscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(retryscope_ui PUBLIC retryscope_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_precompile_headers(retryscope_ui PRIVATE
    <QtWidgets> <QFutureWatcher> <QtConcurrentRun> <functional> <stop_token>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(retryscope_ui icons PREFIX / BASE ${resources} FILES ${icons})
