// Shortest paths from one vertex, by Dijkstra's algorithm. A graph has two sizes, so the
// complexities are formulas in its vertices V and its edges E.
#include <algorace/race.h>

#include <algorithm>
#include <queue>

namespace {

struct Edge {
  size_t to;
  long length;
};
using Graph = std::vector<std::vector<Edge>>;  // The edges that leave each vertex.
using Distances = std::vector<long>;
constexpr long kFar = 1L << 60;

// A ring keeps every vertex within reach.
Graph RandomGraph(size_t vertices, size_t degree, algorace::Random& random) {
  Graph graph(vertices);
  for (size_t from = 0; from < vertices; ++from) {
    graph[from].push_back({(from + 1) % vertices, random.Between(1L, 1000L)});
    while (graph[from].size() < degree)
      graph[from].push_back({random.Between(size_t{0}, vertices - 1), random.Between(1L, 1000L)});
  }
  return graph;
}

double CountEdges(const Graph& graph) {
  return static_cast<double>(graph.size() * graph[0].size());
}

// Finds the nearest vertex that is not yet settled by looking at them all.
Distances Scan(const Graph& graph) {
  Distances distance(graph.size(), kFar);
  Distances unsettled = distance;
  unsettled[0] = distance[0] = 0;
  for (size_t settled = 0; settled < graph.size(); ++settled) {
    const auto from = static_cast<size_t>(std::ranges::min_element(unsettled) - unsettled.begin());
    unsettled[from] = kFar;
    for (const auto [to, length] : graph[from]) {
      if (distance[from] + length < distance[to])
        unsettled[to] = distance[to] = distance[from] + length;
    }
  }
  return distance;
}

// Keeps the vertices that it has reached in a binary heap, and passes over outdated entries.
Distances Heap(const Graph& graph) {
  using Entry = std::pair<long, size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> reached;
  Distances distance(graph.size(), kFar);
  reached.emplace(distance[0] = 0, 0);
  while (!reached.empty()) {
    const auto [so_far, from] = reached.top();
    reached.pop();
    if (so_far > distance[from]) continue;
    for (const auto [to, length] : graph[from]) {
      if (so_far + length < distance[to]) reached.emplace(distance[to] = so_far + length, to);
    }
  }
  return distance;
}

}  // namespace

int main(int argc, char** argv) {
  algorace::Race race("paths", [](size_t vertices, algorace::Random& random) {
    return RandomGraph(vertices, 4, random);
  });
  race.Workload("dense", [](size_t vertices, algorace::Random& random) {
    return RandomGraph(vertices, vertices / 2, random);
  });
  race.SizeName("V").Quantity("E", CountEdges).Sizes({16, 128, 1024});
  race.Add("scan", Scan).Complexity("O(V^2 + E)");
  race.Add("heap", Heap).Complexity("O((V + E) log V)");
  return race.Main(argc, argv);
}
