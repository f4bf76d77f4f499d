#include <algorithm>

#include "step/spmv/layouts.hpp"

namespace cudpp::step::spmv {
namespace {

constexpr kernels::TileShape kColumnOrderShape = kernels::kSpmvColumnOrderShape;

u32 most_slot_bytes(const Job& job) {
  return std::min(kernels::kSpmvColumnOrderBytes,
                  job.device().block_shared_bytes - kReservedSharedBytes);
}

u32 most_slots(const Job& job) {
  const u32 bytes = most_slot_bytes(job);
  return std::min(kernels::kMostSlots, bytes / job.matrix.type.bytes);
}

// Of the slots or their bytes, what a tile's rows may take. The rest are for long rows.
u32 share_of_rows(u32 room) { return room * 7 / 8; }

// As few whole waves as there is room for, since lanes share more sectors in a larger tile.
Tiles cut_into_waves(const Job& job, const RowList& rows) {
  constexpr u64 kMostTileEntries = 1U << 22;  // Bounds the length of a serial sum.
  const u64 wave = job.device().multiprocessors;
  const u64 most_rows = share_of_rows(most_slots(job));
  const u64 fewest = round_up(
      std::max(ceil_div(rows.rows(), most_rows), ceil_div(rows.entries(), kMostTileEntries)), wave);
  const Cutter cutter = rows.cutter(std::min(rows.entries() / fewest / 512, most_rows / 64));
  for (u64 count = fewest;; count += round_up(count / 16 + 1, wave)) {
    const u64 share = ceil_div(rows.entries(), count);
    const u64 slack = share / 128;
    for (u64 entries = share + slack; entries <= share * 5 / 4; entries += 2 * slack + 1) {
      Tiles tiles = cutter.cut({entries, most_rows, slack});
      if (tiles.size() <= count) return tiles;
    }
  }
}

// Where each nonzero goes.
class DealtTiles {
 public:
  DealtTiles(const Job& job, const RowList& rows, const Tiles& tiles)
      : sorted_(rows.sort(job.shop.upload(starts_of(tiles)))),
        spans_(job.shop.upload(spans_of(tiles))),
        turns_(job.shop.array<kernels::RowTurn>(rows.entries())),
        places_(job.shop.array<u32>(rows.entries())),
        first_extras_(job.shop.array<u16>(rows.rows() + 2 * tiles.size())),
        extras_(job.shop.array<kernels::ExtraSlots>(first_extras_.size)) {
    const auto waiting =
        job.shop.array<u32>(tiles.size() * kernels::most_waiting(job.matrix.type.bytes));
    const auto results = job.shop.array<kernels::Deal>(tiles.size());
    params_ = {.list = rows.view(),
               .spans = spans_.data(),
               .most_slots = most_slots(job),
               .columns = sorted_.columns.data(),
               .sources = sorted_.entries.data(),
               .turns = turns_.data(),
               .places = places_.data(),
               .waiting = waiting.data(),
               .first_extras = first_extras_.data(),
               .extras = extras_.data(),
               .deals = results.data()};
    const driver::Grid grid{static_cast<u32>(tiles.size()), kColumnOrderShape.threads,
                            std::ranges::max(tiles, {}, &Tile::rows).rows() * u32{sizeof(u32)}};
    job.shop.launch("deal", grid, params_, share_of_rows(most_slot_bytes(job)) + u32{sizeof(u32)});
    deals_ = job.shop.download(results);
  }

  const kernels::DealParams& params() const { return params_; }
  const std::vector<kernels::Deal>& deals() const { return deals_; }

  // As if no value were shared.
  bool fit_in(u64 bytes, u64 item_bytes) const {
    const u64 group_bytes = kernels::kGroupEntries * (item_bytes + sizeof(u32)) + sizeof(u32);
    u64 total = 0;
    for (const kernels::Deal& deal : deals_) {
      if (deal.fits == 0) return false;
      total += deal.groups * group_bytes + deal.extras * sizeof(kernels::ExtraSlots);
    }
    return total <= bytes;
  }

 private:
  RowList::Sorted sorted_;
  Array<kernels::EntrySpan> spans_;
  Array<kernels::RowTurn> turns_;
  Array<u32> places_;
  Array<u16> first_extras_;
  Array<kernels::ExtraSlots> extras_;
  kernels::DealParams params_{};
  std::vector<kernels::Deal> deals_;
};

class ColumnOrderPart : public TiledPart<kernels::ColumnOrderParams> {
 public:
  ColumnOrderPart(const Job& job, RowList& rows, const Tiles& tiles, const DealtTiles& dealt)
      : TiledPart(job, rows, tiles, {"column_order", "column order"}, most_slot_bytes(job)) {
    const std::vector<kernels::RowTile> row_tiles = rows_of(tiles);
    std::vector<kernels::ColumnOrderTile> described;
    u64 groups = 0;
    u64 extras = 0;
    u32 slots = 0;
    for (const kernels::Deal& deal : dealt.deals()) {
      described.push_back({row_tiles[described.size()], groups, extras, deal.groups, deal.slots,
                           deal.short_extras, deal.extras});
      groups += deal.groups;
      extras += deal.extras + 1;
      slots = std::max(slots, deal.slots);
    }

    const Workshop& shop = job.shop;
    const kernels::FillBatchesParams fill{
        .dealt = dealt.params(),
        .tiles = keep(shop.upload(described)),
        .first_columns = keep(shop.array<u32>(groups)),
        .entries = keep(shop.array<u32>(groups * kernels::kGroupEntries)),
        .extras = keep(shop.array<kernels::ExtraSlots>(extras)),
        .values = store_values(job, groups * kernels::kGroupEntries)};
    grid.threads = kColumnOrderShape.threads;
    shop.launch("fill_batches", grid, fill);

    grid.shared_bytes = slots * job.matrix.type.bytes;
    params.tiles = fill.tiles;
    params.first_columns = fill.first_columns;
    params.entries = fill.entries;
    params.extras = fill.extras;
  }
};

}  // namespace

std::unique_ptr<Part> lay_out_column_order(const Job& job, RowList& rows) {
  const Tiles tiles = cut_into_waves(job, rows);
  const DealtTiles dealt(job, rows, tiles);
  const u64 item_bytes = job.matrix.type.bytes;
  const u64 csr_bytes = rows.entries() * (item_bytes + sizeof(u32));
  if (!dealt.fit_in(csr_bytes * 6 / 5, item_bytes)) return nullptr;
  return std::make_unique<ColumnOrderPart>(job, rows, tiles, dealt);
}

}  // namespace cudpp::step::spmv
