# CPack's settings: a Debian package and a relocatable archive, each of the game alone. scripts/package builds both.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME hailfield)
set(CPACK_PACKAGE_CONTACT "The Hailfield contributors <hailfield@example.invalid>"
    CACHE STRING "The Maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "open-world bullet hell")
set(CPACK_PACKAGE_FILE_NAME "hailfield-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR}" Hailfield game /)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/finish_staging.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Fly a hovercraft to five beacons and break the boss at each, alone or in a
party of up to eight. The game also shows and measures two techniques: object
pooling, for a million bullets, and sector streaming. It needs OpenGL 4.5.")
# dpkg-shlibdeps finds what is linked. The rest is opened at run time: by GLFW, by libGL and libEGL, and by OpenAL.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(opened_at_run_time
    libgl1 libx11-xcb1 libxcursor1 libxi6 libxinerama1 libxrandr2 libxrender1 libxxf86vm1
    "libglx-mesa0 | libglx-vendor" "libegl-mesa0 | libegl-vendor" libgl1-mesa-dri
    libasound2 libpulse0)
list(JOIN opened_at_run_time ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS librenderdoc)

include(CPack)
