#include "ag/interpret/code.hpp"

#include <agrt/check/check.hpp>

#include <alloca.h>

namespace ag::interpret {

using agrt::Word;
using lower::Operand;
using lower::Step;

namespace {

AGRT_INLINE inline void execute(const Instruction* at, agrt::Check& checker, const Stores& stores) {
    while (at != nullptr) {
        const Word result = at->target.word(stores) = at->thunk(checker, at->arguments, stores);
        if (at->test == 0) [[likely]]
            at = at->next;
        else
            at = ((at->test >> result) & 1U) != 0 ? at->ifPassing : at->next;
    }
}

Stores withLocals(Stores stores, void* locals) {
    stores[std::size_t(Store::locals)] = static_cast<Word*>(locals);
    return stores;
}

Word copy(agrt::Check&, const Address* arguments, const Stores& stores) { return arguments[0].read(stores); }

Word load(agrt::Check&, const Address* arguments, const Stores& stores) {
    return agrt::addressIn<Word>(arguments[0].read(stores))[arguments[1].offset];
}

Word store(agrt::Check&, const Address* arguments, const Stores& stores) {
    return agrt::addressIn<Word>(arguments[0].read(stores))[arguments[1].offset] = arguments[2].read(stores);
}

Word startLoop(agrt::Check&, const Address* arguments, const Stores& stores) {
    return agrt::Bool::of((arguments[0].word(stores) = 0) < arguments[1].read(stores)).bits;
}

Word repeatLoop(agrt::Check&, const Address* arguments, const Stores& stores) {
    return agrt::Bool::of(++arguments[0].word(stores) < arguments[1].read(stores)).bits;
}

Word invoke(agrt::Check& checker, const Address* arguments, const Stores& stores) {
    checker.stack.check();
    const auto& callee = *agrt::addressIn<const Compiled>(arguments[0].word(stores));
    auto* const locals = static_cast<Word*>(alloca(callee.localCount * sizeof(Word)));
    for (std::uint32_t i = 1; i < arguments[-1].offset; ++i) locals[i - 1] = arguments[i].read(stores);
    const Stores own = withLocals(stores, locals);
    execute(callee.start, checker, own);
    return callee.result.read(own);
}

} // namespace

void run(const Compiled& procedure, agrt::Check& checker, const Stores& stores, Word argument) {
    auto* const locals = static_cast<Word*>(alloca(procedure.localCount * sizeof(Word)));
    locals[0] = argument;
    execute(procedure.start, checker, withLocals(stores, locals));
}

Word call(const Compiled& procedure, agrt::Check& checker, const Stores& stores,
          std::initializer_list<Word> arguments) {
    std::vector<Word> locals(arguments);
    locals.resize(procedure.localCount);
    const Stores own = withLocals(stores, locals.data());
    execute(procedure.start, checker, own);
    return procedure.result.read(own);
}

/// Works from the end of a procedure, so that each instruction knows those that follow it and none is a jump.
class Assembler {
public:
    Assembler(Code& code, const lower::Checker& lowered, const lower::Procedure& procedure)
        : code_(code), lowered_(lowered), procedure_(procedure),
          localCount_(static_cast<std::uint32_t>(procedure.locals.size())), unread_(newLocal()) {}

    Compiled run() {
        const Instruction* end = nullptr;
        const Address result = procedure_.result ? readable(procedure_.result, end) : unread_;
        const Instruction* const start = block(procedure_.body, end);
        return {start, localCount_, result};
    }

private:
    struct Exits {
        const Instruction* next;
        const Instruction* ifPassing = nullptr;
        unsigned test = 0;
    };

    Address newLocal() { return {localCount_++, Store::locals}; }

    Instruction* add(Thunk thunk, const std::vector<Address>& arguments, Address target, Exits exits) {
        std::pmr::polymorphic_allocator<> memory(&code_.memory_);
        auto* const instruction = memory.allocate_object<Instruction>();
        auto* const kept = memory.allocate_object<Address>(arguments.size() + 1);
        kept[0] = {static_cast<std::uint32_t>(arguments.size())};
        std::ranges::copy(arguments, kept + 1);
        return new (instruction) Instruction{thunk, kept + 1, exits.next, exits.ifPassing, target, exits.test};
    }

    /// Of the operand without its member.
    [[nodiscard]] Address whole(const Operand& operand) const {
        const auto index = static_cast<std::uint32_t>(operand.index);
        switch (operand.kind) {
        case Operand::Kind::local: return {index, Store::locals};
        case Operand::Kind::global: return {index, Store::globals};
        case Operand::Kind::self: return {0, Store::node, true};
        case Operand::Kind::field: {
            const lower::Slot& field = lowered_.frames[procedure_.frame].fields[index];
            return {static_cast<std::uint32_t>(field.offset), Store::frame, field.words != 0};
        }
        default: return {index, Store::constants};
        }
    }

    [[nodiscard]] bool isThroughPointer(const Operand& operand) const {
        return operand.member && !whole(operand).isItself;
    }
    [[nodiscard]] Address offsetOf(const Operand& operand) const {
        return {static_cast<std::uint32_t>(lowered_.members[operand.member].offset)};
    }

    [[nodiscard]] Address direct(const Operand& operand) const {
        const Address base = whole(operand);
        return operand.member ? Address{base.offset + offsetOf(operand).offset, base.store} : base;
    }

    /// May put an instruction before `first`.
    Address readable(const Operand& operand, const Instruction*& first) {
        if (!isThroughPointer(operand)) return direct(operand);
        const Address loaded = newLocal();
        first = add(load, {whole(operand), offsetOf(operand)}, loaded, {first});
        return loaded;
    }

    const Instruction* compute(Thunk thunk, std::vector<Address> arguments, const Step& step, Exits exits) {
        Address target = step.target ? direct(step.target) : unread_;
        if (isThroughPointer(step.target)) {
            target = newLocal();
            exits = {add(store, {whole(step.target), offsetOf(step.target), target}, unread_, exits)};
        }
        const std::size_t given = arguments.size();
        arguments.resize(given + step.arguments.size());
        Instruction* const instruction = add(thunk, arguments, target, exits);
        const Instruction* first = instruction;
        for (std::size_t i = 0; i < step.arguments.size(); ++i)
            const_cast<Address*>(instruction->arguments)[given + i] = readable(step.arguments[i], first);
        return first;
    }

    const Instruction* compute(const Step& step, Exits exits) {
        if (step.kind == Step::Kind::call) return compute(infoOf(step.primitive).thunk, {}, step, exits);
        if (step.kind != Step::Kind::invoke) return compute(copy, {}, step, exits);
        code_.constants_.push_back(agrt::wordFor(code_[step.procedure]));
        return compute(invoke, {{static_cast<std::uint32_t>(code_.constants_.size() - 1)}}, step, exits);
    }

    const Instruction* loop(const Step& step, const Instruction* next) {
        const std::vector<Address> arguments{direct(step.target), direct(step.arguments[0])};
        const auto passes = static_cast<unsigned>(lower::Test::isTrue);
        Instruction* const again = add(repeatLoop, arguments, unread_, {next, nullptr, passes});
        again->ifPassing = block(step.body, again);
        return add(startLoop, arguments, unread_, {next, again->ifPassing, passes});
    }

    const Instruction* block(const std::vector<Step>& steps, const Instruction* next) {
        for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
            Exits exits{next};
            if (step->kind == Step::Kind::branch) {
                exits = {block(step->otherwise, next), block(step->body, next), static_cast<unsigned>(step->test)};
                // The step that computes the condition can branch on it too.
                if (const auto before = step + 1; before != steps.rend() && before->target == step->arguments[0])
                    ++step;
            }
            next = step->kind == Step::Kind::loop ? loop(*step, next) : compute(*step, exits);
        }
        return next;
    }

    Code& code_;
    const lower::Checker& lowered_;
    const lower::Procedure& procedure_;
    std::uint32_t localCount_;
    Address unread_;
};

Code::Code(const lower::Checker& lowered) : procedures_(lowered.procedures.size()) {
    for (const lower::Constant& constant : lowered.constants)
        constants_.push_back(std::visit([](auto value) { return std::bit_cast<Word>(value); }, constant.value));
    for (std::size_t i = 0; const lower::Procedure& procedure : lowered.procedures)
        procedures_[i++] = Assembler(*this, lowered, procedure).run();
}

} // namespace ag::interpret
