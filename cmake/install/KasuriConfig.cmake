# Gives Kasuri::runtime: the simulation, through <kasuri/kasuri.hpp>.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include("${CMAKE_CURRENT_LIST_DIR}/KasuriTargets.cmake")
