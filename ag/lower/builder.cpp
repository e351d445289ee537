#include "ag/lower/builder.hpp"

#include <algorithm>

namespace ag::lower {

Builder::Builder(Context& context, ProcedureId procedure)
    : context(context), id(procedure), procedure_(context.checker.procedures[procedure]), block_(&procedure_.body) {
    if (procedure_.frame) here = self;
}

Operand Builder::parameter(std::string name, SlotType type) {
    ++procedure_.parameterCount;
    return variable(std::move(name), type);
}

Operand Builder::variable(std::string name, SlotType type) {
    procedure_.locals.push_back({std::move(name), type});
    return {Operand::Kind::local, static_cast<int>(procedure_.locals.size()) - 1, type};
}

ProcedureId Builder::finishUnlessEmpty() {
    if (!procedure_.body.empty()) return id;
    context.checker.procedures.removeLast();
    return {};
}

void Builder::set(Operand target, Operand value) {
    if (as(value.type, target) != value) block_->push_back({Step::Kind::set, target, {value}});
}

void Builder::move(Operand target, Operand value) {
    const bool isJustMade = !block_->empty() && block_->back().target == value && value.kind == Operand::Kind::local &&
                            !value.member && procedure_.locals[value.index].name.empty();
    if (isJustMade && !shared_.contains(value.index) && block_->back().kind != Step::Kind::loop &&
        value.type == target.type)
        block_->back().target = target;
    else
        set(target, value);
}

Operand Builder::shared(Operand value) {
    if (value.kind == Operand::Kind::local) shared_.insert(value.index);
    return value;
}

Operand Builder::add(Step step, SlotType result) {
    if (result != SlotType::nothing) step.target = variable("", result);
    return block_->emplace_back(std::move(step)).target;
}

Operand Builder::call(Primitive primitive, Operands arguments, SlotType type) {
    const PrimitiveInfo& info = infoOf(primitive);
    if (info.takesHere) arguments.insert(arguments.begin(), here);
    return add({.kind = Step::Kind::call, .arguments = std::move(arguments), .primitive = primitive},
               info.resultType == SlotType::any && type != SlotType::nothing ? type : info.resultType);
}

Operand Builder::invoke(ProcedureId procedure, Operands arguments, SlotType type) {
    return add({.kind = Step::Kind::invoke, .arguments = std::move(arguments), .procedure = procedure}, type);
}

std::vector<Step> Builder::nest(const Block& block) {
    std::vector<Step> steps;
    if (!block) return steps;
    std::vector<Step>* const outer = std::exchange(block_, &steps);
    const std::size_t known = results_.size();
    block();
    results_.resize(known);
    block_ = outer;
    return steps;
}

void Builder::branch(Operand condition, Test test, const Block& body, const Block& otherwise) {
    Step step{.kind = Step::Kind::branch, .arguments = {condition}, .test = test};
    step.body = nest(body);
    step.otherwise = nest(otherwise);
    if (!step.body.empty() || !step.otherwise.empty()) block_->push_back(std::move(step));
}

void Builder::loop(Operand count, const std::function<void(Operand)>& body) {
    Step step{Step::Kind::loop, variable("", SlotType::number), {count}};
    step.body = nest([&] { body(step.target); });
    block_->push_back(std::move(step));
}

void Builder::aroundWork(const Block& block, const std::function<Operand()>& before,
                         const std::function<void(Operand)>& after) {
    const auto works = [](const Step& outer) {
        bool found = false;
        const auto look = [&](const Step& step) {
            found |= step.procedure || (step.kind == Step::Kind::call && infoOf(step.primitive).takesChecker);
        };
        look(outer);
        forEachStep(outer.body, look);
        forEachStep(outer.otherwise, look);
        return found;
    };
    const std::function<void(std::vector<Step>&, std::ptrdiff_t)> surround = [&](auto& steps, std::ptrdiff_t from) {
        const auto first = std::find_if(steps.begin() + from, steps.end(), works);
        if (first == steps.end()) return;
        if (first->kind == Step::Kind::branch && std::none_of(first + 1, steps.end(), works)) {
            surround(first->body, 0);
            return surround(first->otherwise, 0);
        }
        Operand state;
        const std::vector<Step> opening = nest([&] { state = before(); });
        steps.insert(first, opening.begin(), opening.end());
        std::ranges::move(nest([&] { after(state); }), std::back_inserter(steps));
    };
    const std::ptrdiff_t start = std::ssize(*block_);
    block();
    surround(*block_, start);
}

Operand Builder::once(const Key& key, const std::function<Operand()>& compute) {
    const auto known = std::ranges::find(results_, key, &std::pair<Key, Operand>::first);
    if (known != results_.end()) return known->second;
    const Operand result = shared(compute());
    if (!isTentative) results_.emplace_back(key, result);
    return result;
}

} // namespace ag::lower
