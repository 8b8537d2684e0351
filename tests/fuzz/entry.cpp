#include "fuzz.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    fuzz(QString::fromUtf8(data, static_cast<qsizetype>(size)));
    return 0;
}
