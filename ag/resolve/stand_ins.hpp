#pragma once

#include "ag/model/spec.hpp"

namespace ag {

/// Rewrites the productions to take each token wherever the one that it stands for is taken, so that the parser need
/// know nothing of soft keywords and split tokens:
///
///     soft 'from' as id;   'use' id       becomes   'use' (id | 'from')
///     split '>>';          '<' T '>'      becomes   '<' T ('>' | '>>' | later '>')
///                          E '>>' E       becomes   E ('>>' later '>') E
///
/// It also sees to it that a token's text is its name, however it is spelt.
void admitStandIns(Spec& spec);

} // namespace ag
