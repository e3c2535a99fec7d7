// Botzone has JsonCpp at this path, and other systems at one of these.
#pragma once

#if __has_include(<jsoncpp/json/json.h>)
#include <jsoncpp/json/json.h>
#elif __has_include(<json/json.h>)
#include <json/json.h>
#else
#error JsonCpp is not installed
#endif
