/** Makes the pixels one tab stop that the arrow keys move through. The page reads the same without it. */
export const SCRIPT = `
const cells = [...document.querySelectorAll('button.cell')]
const output = document.querySelector('output')
let current = cells.find((cell) => cell.tabIndex === 0)
function choose(cell) {
  current.tabIndex = -1
  current.removeAttribute('aria-current')
  current = cell
  cell.tabIndex = 0
  cell.setAttribute('aria-current', 'date')
  output.textContent = cell.title
}
// The layout turns with the screen, so a neighbour is found by where it is drawn.
function neighbour(cell, across, down) {
  const from = cell.getBoundingClientRect()
  let best, least = Infinity
  for (const other of cells) {
    const to = other.getBoundingClientRect()
    const [x, y] = [to.x - from.x, to.y - from.y]
    const [ahead, aside] = [x * across + y * down, Math.abs(x * down + y * across)]
    if (ahead > 2 && ahead + 50 * aside < least) [best, least] = [other, ahead + 50 * aside]
  }
  return best
}
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
for (const cell of cells) {
  cell.onfocus = cell.onclick = () => choose(cell)
  cell.onkeydown = (event) => {
    if (event.altKey || event.metaKey || event.ctrlKey) return
    const arrow = ARROWS[event.key]
    const next = arrow ? neighbour(cell, ...arrow) || cell : { Home: cells[0], End: cells.at(-1) }[event.key]
    if (!next) return
    event.preventDefault()
    next.focus()
  }
}
if (output) output.textContent = output.dataset.hint
`
