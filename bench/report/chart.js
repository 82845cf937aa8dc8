import { figure } from "./figures.js";

const [WIDTH, LABEL_WIDTH, LONGEST_BAR, ROW] = [720, 160, 470, 24];

const STYLE = `text { font: 13px system-ui, sans-serif; fill: #1f2328 } .title { font-weight: 600 }
.page { fill: #fff } .ours { fill: #2563eb } .peer { fill: #9aa4b2 }
@media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .page { fill: #0d1117 } }`;

/** An SVG with one panel of bars for each title. Each panel has a scale of its own. */
export function chart(panels) {
  const shapes = [];
  let y = 0;
  for (const [title, bars] of Object.entries(panels)) {
    y += ROW * 1.25;
    shapes.push(`<text class="title" x="12" y="${y}">${title}</text>`);
    const most = Math.max(...bars.map(([, value]) => value));
    for (const [name, value] of bars) {
      y += ROW;
      const width = Math.round((LONGEST_BAR * value) / most);
      const whose = name.startsWith("Assent") ? "ours" : "peer";
      shapes.push(
        `<text x="${LABEL_WIDTH - 8}" y="${y}" text-anchor="end">${name}</text>`,
        `<rect class="${whose}" x="${LABEL_WIDTH}" y="${y - 13}" width="${width}" height="17" rx="2"/>`,
        `<text x="${LABEL_WIDTH + width + 6}" y="${y}">${figure(value)}</text>`,
      );
    }
    y += ROW / 2;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 8}" width="${WIDTH}" role="img">
<title>Assent's throughput beside its peers'</title>
<style>${STYLE}</style>
<rect class="page" width="100%" height="100%" rx="6"/>
${shapes.join("\n")}
</svg>
`;
}
