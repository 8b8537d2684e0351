# Compiles the sources of each folder of a target as one unit. Qt's headers are then read once for
# a folder and not once for a file, which is most of the time of a build and of clang-tidy.
# -DCMAKE_UNITY_BUILD=OFF compiles them one by one.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)

function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
