-- Counts the substrings of length k in a DNA sequence.
-- Sweet's gopher-lua calls frequency and count, and ignores their results.

local function tally(sequence, k)
  assert(#sequence >= k, "the sequence is too short")
  local counts = {}
  for i = 1, #sequence - k + 1 do
    local kmer = sequence:sub(i, i + k - 1)
    counts[kmer] = (counts[kmer] or 0) + 1
  end
  return counts
end

-- Returns a line for each substring of length k with its share, commonest first.
function frequency(sequence, k)
  local counts, kmers = tally(sequence, k), {}
  for kmer in pairs(counts) do
    kmers[#kmers + 1] = kmer
  end
  table.sort(kmers, function(a, b)
    return counts[a] > counts[b] or counts[a] == counts[b] and a < b
  end)
  local lines = {}
  for i, kmer in ipairs(kmers) do
    lines[i] = string.format("%s %.3f", kmer, 100 * counts[kmer] / (#sequence - k + 1))
  end
  return table.concat(lines, "\n")
end

-- Returns how often fragment occurs.
function count(sequence, fragment)
  return tally(sequence, #fragment)[fragment] or 0
end
