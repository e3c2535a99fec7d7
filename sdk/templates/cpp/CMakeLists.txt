# For an IDE, or a bot that outgrows the one build line of bot.toml. It makes build/bot.so (.dll):
#   cmake -B build -DCMAKE_PREFIX_PATH=THE_FOLDER_THAT_HAS_bin/amazons-host
#   cmake --build build
cmake_minimum_required(VERSION 3.21)
project(Bot CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

find_package(Amazons 1.0 REQUIRED)
amazons_add_plugin(bot bot.cpp)
