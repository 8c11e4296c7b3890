// Draws each <figure class="chart"> from the JSON inside it. Pages without one never load Plotly.
const figures = [...document.querySelectorAll("figure.chart")];
const axis = { automargin: true, fixedrange: true, gridcolor: "#e9edf2", zeroline: false };

async function draw(figure) {
  const { data, layout } = JSON.parse(figure.querySelector("script").textContent);
  const plot = await Plotly.newPlot(
    figure.querySelector("div"),
    data.map((trace) => ({ hoverinfo: "text", ...trace })),
    {
      ...layout,
      font: { family: getComputedStyle(figure).fontFamily, size: 12, color: "#586475" },
      margin: { t: 8, r: 12, b: 30, l: 40 },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      hovermode: "closest",
      dragmode: false,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    },
    // Plotly's share button would upload the chart.
    { displayModeBar: false, showSendToCloud: false, responsive: true },
  );
  plot.on("plotly_click", ({ points: [point] }) => {
    if (point.customdata) window.location.assign(point.customdata);
  });
}

if (figures.length) {
  const library = document.createElement("script");
  library.src = document.currentScript.dataset.plotly;
  library.addEventListener("load", () => figures.forEach(draw));
  document.head.append(library);
}
