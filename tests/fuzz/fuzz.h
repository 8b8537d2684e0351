#pragma once

#include "core/base/result.h"

#include <cstdint>

/// Each NAME_fuzzer.cpp defines this, and `entry.cpp` hands it libFuzzer's inputs.
void fuzz(const QString& text);

/// Stops the run, so that libFuzzer keeps the input, if something that must hold does not.
inline void require(bool holds, const char* claim)
{
    if (!holds)
        qFatal("It is not so that %s.", claim);
}

inline void requireUseful(const retryscope::Error& error, const QString& text)
{
    require(!error.message.isEmpty(), "an error has a message");
    require(!error.range.isValid() || error.range.end() <= text.size(),
            "an error marks a place in the text");
}
