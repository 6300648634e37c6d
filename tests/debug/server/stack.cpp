#include "stack.h"

#include "../../vm/host/text.h"
#include "scripts.h"

bool Frame::isNative() const { return line <= 0 || scripts::isNative(section); }

std::vector<Frame> allFrames() {
    std::vector<Frame> frames;
    const std::vector<asIScriptContext*> contexts = vm::runningContexts();
    for (auto context = contexts.rbegin(); context != contexts.rend(); ++context) {
        for (asUINT level = 0; level < (*context)->GetCallstackSize(); ++level) {
            Frame frame{*context, level, (*context)->GetFunction(level)};
            if (!frame.function) continue;
            frame.line = frame.context->GetLineNumber(level, nullptr, &frame.section);
            frames.push_back(frame);
        }
    }
    return frames;
}

std::vector<Frame> visibleFrames() {
    const std::vector<Frame> frames = allFrames();
    std::vector<Frame> visible;
    for (size_t i = 0; i < frames.size(); ++i) {
        const Frame& frame = frames[i];
        if (frame.isNative()) {
            // A frame with no line is a factory, which the engine's compiler does not make.
            const bool isCalledByScript = frame.line > 0 && i + 1 < frames.size() && !frames[i + 1].isNative();
            if (isCalledByScript && !startsWith(frame.function->GetName(), "__")) visible.push_back(frame);
        } else if (!scripts::isGenerated(*frame.function, frame.section, frame.line)) {
            visible.push_back(frame);
        }
    }
    return visible;
}
