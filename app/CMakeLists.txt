file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(retryscope ${sources})
compile_by_folder(retryscope)
target_link_libraries(retryscope PRIVATE retryscope_ui)
target_compile_definitions(retryscope PRIVATE RETRYSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(retryscope PRIVATE
    <QCoreApplication> <QImage> <QRegularExpression> <QTimeZone> <functional> <stop_token>)
