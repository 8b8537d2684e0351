include(GNUInstallDirs)

install(TARGETS retryscope BUNDLE DESTINATION .)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
if(NOT UNIX)
    return()
endif()

set(man_page ${PROJECT_BINARY_DIR}/retryscope.1)
add_custom_command(OUTPUT ${man_page} COMMAND retryscope --man-page --lang en > ${man_page}
    DEPENDS retryscope)
set(completion ${PROJECT_BINARY_DIR}/completion)
foreach(shell bash zsh fish)
    add_custom_command(OUTPUT ${completion}.${shell}
        COMMAND retryscope --completion ${shell} --lang en > ${completion}.${shell}
        DEPENDS retryscope)
endforeach()
add_custom_target(man_page ALL
    DEPENDS ${man_page} ${completion}.bash ${completion}.zsh ${completion}.fish)

set(share ${CMAKE_INSTALL_DATADIR})
install(CODE "file(ARCHIVE_CREATE OUTPUT \"${man_page}.gz\" PATHS \"${man_page}\"
    FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)")
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion}.bash DESTINATION ${share}/bash-completion/completions RENAME retryscope)
install(FILES ${completion}.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _retryscope)
install(FILES ${completion}.fish DESTINATION ${share}/fish/vendor_completions.d RENAME retryscope.fish)
if(APPLE)
    return()
endif()

install(FILES resources/desktop/retryscope.desktop DESTINATION ${share}/applications)
install(FILES resources/desktop/retryscope.xml DESTINATION ${share}/mime/packages)
install(FILES resources/icons/retryscope.svg DESTINATION ${share}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The retryscope project")
set(CPACK_PACKAGE_DESCRIPTION
    "Tables, charts and odds for retry and backoff policies, from a formula, a
library preset, pasted code or a config file. It has a window and a command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time leaves no trace in the binary: the platform plugins, the SVG icon
# plugins (in libqt6svg6 up to Debian 12) and the time zones.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.6), tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "fonts-dejavu-core, fonts-noto-cjk | fonts-japanese-gothic, qt6-translations-l10n, qt6-wayland")
include(CPack)
