// FRandomStream, a struct whose const methods change it. Its numbers are not the engine's.
#include "values.h"

#include <random>

namespace {

struct RandomStream {
    int initialSeed = 0;
    mutable std::minstd_rand generator;

    explicit RandomStream(int seed = 0) : initialSeed(seed), generator(seed) {}
    int inRange(int min, int max) const { return max <= min ? min : min + static_cast<int>(generator() % (max - min + 1U)); }
};

} // namespace

void registerRandomStream() {
    vm::ValueType<RandomStream> stream("FRandomStream");
    stream.constructor("void f(int) explicit", [](void* memory, int seed) { new (memory) RandomStream(seed); });
    stream.method("void Initialize(int)", [](RandomStream& self, int seed) { self = RandomStream(seed); });
    stream.method("void Reset() const", [](const RandomStream& self) { self.generator.seed(self.initialSeed); });
    stream.method("int GetInitialSeed() const", [](const RandomStream& self) { return self.initialSeed; });
    stream.method("int RandRange(int, int) const", [](const RandomStream& self, int min, int max) { return self.inRange(min, max); });
    stream.method("float GetFraction() const", [](const RandomStream& self) {
        constexpr int steps = 1 << 16;
        return static_cast<float>(self.inRange(0, steps - 1)) / steps;
    });
}
