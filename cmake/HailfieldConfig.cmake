# For find_package(Hailfield): the static libraries hail::pool, hail::pattern and hail::stream, and hail::core, which
# they bring with them.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(PkgConfig)

# The project may have brought its own.
macro(_hail_find_unless_target target)
    if(NOT TARGET ${target})
        find_dependency(${ARGN})
    endif()
endmacro()
_hail_find_unless_target(fmt::fmt fmt 9)
_hail_find_unless_target(pugixml::pugixml pugixml 1.11)
_hail_find_unless_target(tl::expected tl-expected)
_hail_find_unless_target(tomlplusplus::tomlplusplus tomlplusplus 3.3)

pkg_check_modules(highway QUIET IMPORTED_TARGET libhwy>=1.0)
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(zstd QUIET IMPORTED_TARGET libzstd>=1.4)
foreach(_hail_name highway xxhash zstd)
    if(NOT TARGET PkgConfig::${_hail_name})
        set(Hailfield_FOUND FALSE)
        set(Hailfield_NOT_FOUND_MESSAGE "pkg-config does not find ${_hail_name}; install its development package.")
        return()
    endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/HailfieldTargets.cmake")

foreach(_hail_name IN LISTS Hailfield_FIND_COMPONENTS)
    if(TARGET hail::${_hail_name})
        set(Hailfield_${_hail_name}_FOUND TRUE)
    elseif(Hailfield_FIND_REQUIRED_${_hail_name})
        set(Hailfield_FOUND FALSE)
        set(Hailfield_NOT_FOUND_MESSAGE "It has no component '${_hail_name}'; choose from pool, pattern and stream.")
    endif()
endforeach()
unset(_hail_name)
