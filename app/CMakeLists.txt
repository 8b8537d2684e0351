file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(retryscope ${sources})
compile_by_folder(retryscope)
set_target_properties(retryscope PROPERTIES MACOSX_BUNDLE ON
    MACOSX_BUNDLE_INFO_PLIST ${PROJECT_SOURCE_DIR}/resources/desktop/Info.plist.in)
target_link_libraries(retryscope PRIVATE retryscope_ui)
target_compile_definitions(retryscope PRIVATE RETRYSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(retryscope PRIVATE
    <QCoreApplication> <QImage> <QRegularExpression> <QTimeZone> <functional> <stop_token>)
