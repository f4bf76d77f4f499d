#include "abi/plan_info.hpp"

#include <utility>

#include "abi/configuration.hpp"
#include "abi/growable.hpp"

namespace cudpp::abi {
namespace {

using Kind = Datatype::Kind;

// In the order of the ABI's numbers.
constexpr std::array<Datatype, 12> kTypes{{{Kind::kSigned, 1},
                                           {Kind::kSigned, 2},
                                           {Kind::kSigned, 4},
                                           {Kind::kSigned, 8},
                                           {Kind::kUnsigned, 1},
                                           {Kind::kUnsigned, 2},
                                           {Kind::kUnsigned, 4},
                                           {Kind::kUnsigned, 8},
                                           {Kind::kFloat, 2},
                                           {Kind::kBfloat, 2},
                                           {Kind::kFloat, 4},
                                           {Kind::kFloat, 8}}};

// With padding, a newer client's junk could pass for a field that is set.
static_assert(std::has_unique_object_representations_v<CUDPPPlanInfo> &&
              std::has_unique_object_representations_v<CUDPPExtent> &&
              std::has_unique_object_representations_v<CUDPPCallInfo>);

bool is_wider_form(Datatype result, Datatype items) {
  if (items.is_float())
    return items.is_short_float() && result == Datatype{Kind::kFloat, sizeof(f32)};
  return !result.is_float() && result.bytes == sizeof(u64);
}

std::shared_ptr<driver::Context> context_at(int place) {
  if (place == CUDPP_PLACE_DEFAULT) return driver::context_for_new_work();
  if (place == CUDPP_PLACE_GPU) return driver::current_gpu_context();
  if (place != CUDPP_PLACE_CPU) refuse("place = ", place, " is unknown");
  return nullptr;
}

}  // namespace

Datatype datatype_at(const char* field, int number) {
  if (number >= 0 && number <= CUDPP_ULONGLONG) {
    refuse(field, " = ", number,
           ", but must be a CUDPPType such as CUDPP_FLOAT32, and not a CUDPPDatatype");
  }
  return look_up(kTypes, field, number, CUDPP_INT8);
}

CUDPPType public_type_of(Datatype type) {
  return static_cast<CUDPPType>(CUDPP_INT8 + (std::ranges::find(kTypes, type) - kTypes.begin()));
}

PlanInfo::PlanInfo(const CUDPPPlanInfo* given)
    : info_(read_growable(given, "info", offsetof(CUDPPPlanInfo, userOperator))) {
  note("maxItems = ", info_.maxItems, ", itemType = ", number_of(info_.itemType),
       ", op = ", number_of(info_.op));
}

Datatype PlanInfo::item_type() { return take_type(&CUDPPPlanInfo::itemType, "itemType", {}); }

Datatype PlanInfo::index_type() {
  return take_position_type(&CUDPPPlanInfo::indexType, "indexType");
}

std::optional<Datatype> PlanInfo::index_type_if_set() {
  return number_of(info_.indexType) != 0 ? std::optional(index_type()) : std::nullopt;
}

std::optional<Datatype> PlanInfo::value_type() {
  if (number_of(info_.valueType) == 0) return std::nullopt;
  return take_type(&CUDPPPlanInfo::valueType, "valueType", {});
}

u32 PlanInfo::value_bytes() {
  const std::optional<Datatype> type = value_type();
  if (type && type->bytes < sizeof(u32)) refuse("valueType does not have 32 or 64 bits");
  return type ? type->bytes : 0;
}

Datatype PlanInfo::flag_type() {
  const Datatype type = take_type(&CUDPPPlanInfo::flagType, "flagType", {{Kind::kUnsigned, 1}});
  if (type.is_float() || (type.bytes != sizeof(u8) && type.bytes != sizeof(u32))) {
    refuse("flagType is not an integer of 8 or 32 bits");
  }
  return type;
}

Monoid PlanInfo::monoid_of(Datatype items) {
  return with_result_type(operator_of(take(&CUDPPPlanInfo::op)), items);
}

Monoid PlanInfo::with_result_type(Operator op, Datatype items) {
  const Monoid monoid{op, items, Rules::kNumPy,
                      take_type(&CUDPPPlanInfo::resultType, "resultType", items)};
  if (monoid.result == items) return monoid;
  if (monoid.is_extreme())
    refuse("resultType differs from itemType, but only sums and products widen");
  if (!is_wider_form(monoid.result, items)) {
    refuse(
        "resultType must be itemType, a 64-bit integer for integers, or FLOAT32 for 16-bit floats");
  }
  return monoid;
}

std::shared_ptr<const UserOperator> PlanInfo::user_operator() {
  return info_.userOperator != 0 ? find_operator(std::exchange(info_.userOperator, 0)) : nullptr;
}

ScanKind PlanInfo::fold() {
  auto user = user_operator();
  return {user ? monoid_for(*user) : monoid(), false, false, user};
}

bool PlanInfo::is_backward() {
  return take_choice(&CUDPPPlanInfo::direction, "direction", CUDPP_DIRECTION_BACKWARD);
}

bool PlanInfo::is_exclusive() {
  return take_choice(&CUDPPPlanInfo::mode, "mode", CUDPP_MODE_EXCLUSIVE);
}

std::optional<Comparison> PlanInfo::comparison() {
  const int keep = take(&CUDPPPlanInfo::keep);
  if (keep == CUDPP_KEEP_FLAGGED) return std::nullopt;
  if (keep < CUDPP_KEEP_LESS || keep > CUDPP_KEEP_GREATER) refuse("keep = ", keep, " is unknown");
  return abi::comparison(keep - CUDPP_KEEP_LESS);
}

Ordering PlanInfo::order_of(Datatype keys) {
  const int order = take(&CUDPPPlanInfo::order);
  if (order != CUDPP_ORDER_DEFAULT && order != CUDPP_SMALLEST_FIRST && order != CUDPP_LARGEST_FIRST)
    refuse("order = ", order, " is unknown");
  const bool descending = order == CUDPP_LARGEST_FIRST;
  if (!take_choice(&CUDPPPlanInfo::keyOrder, "keyOrder", CUDPP_BY_BITS))
    return {0, keys.bits(), descending, true};
  const int begin = std::exchange(info_.beginBit, 0);
  const int end = std::exchange(info_.endBit, 0);
  const Ordering bits = plan::checked_order(
      keys, {begin, end != 0 ? end : static_cast<int>(keys.bits()), descending});
  if (bits.begin_bit == bits.end_bit) refuse("beginBit = ", begin, " leaves no bits to sort by");
  return bits;
}

// Any other promise stays set, and so is refused with the unused fields.
bool PlanInfo::promises(CUDPPPromise promise) {
  return number_of(info_.promise) == promise && take(&CUDPPPlanInfo::promise) != 0;
}

bool PlanInfo::finds_upper_bounds() {
  return take_choice(&CUDPPPlanInfo::side, "side", CUDPP_UPPER_BOUND);
}

plan::Limits PlanInfo::limits(plan::Shape most_general) {
  const u64 items = plan::within_memory("maxItems", info_.maxItems);
  const int shape = take(&CUDPPPlanInfo::shape);
  if (shape == CUDPP_SHAPE_WHOLE) return {plan::Shape::kWhole, items, 1};
  using Named = std::pair<plan::Shape, const char*>;
  static constexpr std::array kShapes{Named{plan::Shape::kRows, "ROWS"},
                                      Named{plan::Shape::kAxis, "AXIS"},
                                      Named{plan::Shape::kRagged, "SEGMENTS"}};
  const auto [wanted, name] = look_up(kShapes, "shape", shape, CUDPP_SHAPE_ROWS);
  if (wanted > most_general) {
    refuse("shape is ", name, ", but this algorithm takes only a whole array",
           most_general == plan::Shape::kRagged ? ", rows or segments"
           : most_general == plan::Shape::kRows ? " or rows"
                                                : "");
  }
  const u64 rows = std::exchange(info_.maxSegments, 0);
  return {wanted, items,
          plan::within_memory("maxSegments", rows != 0 ? rows : std::max<u64>(items, 1)),
          wanted == plan::Shape::kRagged ? offset_type().bytes : 0};
}

plan::Setup PlanInfo::setup() {
  using plan::Borrows;
  const int scratch = take(&CUDPPPlanInfo::scratch);
  const Borrows borrows = scratch == CUDPP_SCRATCH_OWNED
                              ? Borrows::kNothing
                              : look_up(std::array{Borrows::kAll, Borrows::kMost}, "scratch",
                                        scratch, CUDPP_SCRATCH_BORROWED);
  const int place = take(&CUDPPPlanInfo::place);
  refuse_unused_fields();
  auto context = context_at(place);
  if (!context) driver::notice_clients_driver();
  return {std::move(context), info_.stream, borrows};
}

Datatype PlanInfo::take_type(CUDPPType CUDPPPlanInfo::*field, const char* name,
                             std::optional<Datatype> usual) {
  const int number = take(field);
  return number == CUDPP_TYPE_DEFAULT && usual ? *usual : datatype_at(name, number);
}

Datatype PlanInfo::take_position_type(CUDPPType CUDPPPlanInfo::*field, const char* name) {
  const Datatype type = take_type(field, name, {{Kind::kSigned, 8}});
  if (type.is_float() || type.bytes < sizeof(u32))
    refuse(name, " is not an integer of 32 or 64 bits");
  return type;
}

void PlanInfo::refuse_unused_fields() const {
  const std::array<std::pair<const char*, bool>, 21> fields{
      {{"itemType", number_of(info_.itemType) != 0},
       {"maxBins", info_.maxBins != 0},
       {"resultType", number_of(info_.resultType) != 0},
       {"indexType", number_of(info_.indexType) != 0},
       {"flagType", number_of(info_.flagType) != 0},
       {"op", number_of(info_.op) != 0},
       {"direction", number_of(info_.direction) != 0},
       {"mode", number_of(info_.mode) != 0},
       {"keep", number_of(info_.keep) != 0},
       {"valueType", number_of(info_.valueType) != 0},
       {"offsetType", number_of(info_.offsetType) != 0},
       {"order", number_of(info_.order) != 0},
       {"keyOrder", number_of(info_.keyOrder) != 0},
       {"beginBit", info_.beginBit != 0},
       {"endBit", info_.endBit != 0},
       {"promise", number_of(info_.promise) != 0},
       {"side", number_of(info_.side) != 0},
       {"userOperator", info_.userOperator != 0},
       {"maxK", info_.maxK != 0},
       {"maxQueries", info_.maxQueries != 0},
       {"maxSegments", info_.maxSegments != 0}}};
  for (const auto& [name, is_set] : fields) {
    if (is_set) refuse(name, " is set, but this plan has no use for it");
  }
}

}  // namespace cudpp::abi
