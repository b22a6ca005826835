/** Opens a day over the page, moves among days by the arrow keys, and filters the notes. The page reads without it. */
export const SCRIPT = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)]
const cells = all('button.cell')
const dialog = document.querySelector('dialog')
const noteOf = (day) => document.getElementById('n' + day)

let shown
function show(cell) {
  shown = cell
  const [day, reading] = cell.title.split(' · ')
  const line = document.createElement('p')
  line.textContent = reading
  dialog.querySelector('h2').textContent = day
  dialog.lastChild.replaceChildren(line, noteOf(cell.dataset.day)?.lastChild.cloneNode(true) ?? '')
  if (!dialog.open) dialog.showModal()
  dialog.scrollTop = 0
}
function turn(by) {
  const at = cells.indexOf(shown)
  const onward = by > 0 ? cells.slice(at + 1) : cells.slice(0, at).reverse()
  const next = onward.find((cell) => noteOf(cell.dataset.day) || cell.classList.length > 1)
  if (next) show(next)
}
for (const button of all('[data-day]'))
  button.onclick = () => show(cells.find((cell) => cell.dataset.day === button.dataset.day))
dialog.onclick = ({ target }) => {
  if (target === dialog || target.value === '0') dialog.close()
  else if (target.matches('nav button')) turn(Number(target.value))
}
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
dialog.onkeydown = ({ key }) => void (ARROWS[key]?.[0] && turn(ARROWS[key][0]))
for (const month of all('.month')) month.onclick = ({ target }) => target.closest('button') || month.classList.toggle('open')

// The layout turns with the screen, so a neighbour is found by where it is drawn.
function neighbour(cell, others, across, down) {
  const from = cell.getBoundingClientRect()
  let best, least = Infinity
  for (const other of others) {
    const to = other.getBoundingClientRect()
    const [x, y] = [to.x - from.x, to.y - from.y]
    const [ahead, sideways] = [x * across + y * down, Math.abs(x * down + y * across)]
    if (ahead > 2 && ahead + 50 * sideways < least) [best, least] = [other, ahead + 50 * sideways]
  }
  return best
}
for (const grid of all('.days[role=group]')) {
  const own = all('button', grid)
  let current = own.at(-1)
  for (const cell of own) {
    cell.tabIndex = cell === current ? 0 : -1
    cell.onfocus = () => {
      current.tabIndex = -1
      current = cell
      cell.tabIndex = 0
      grid.closest('section').querySelector('output').textContent = cell.title
    }
    cell.onkeydown = (event) => {
      if (event.altKey || event.metaKey || event.ctrlKey) return
      const arrow = ARROWS[event.key]
      const next = arrow ? neighbour(cell, own, ...arrow) || cell : { Home: own[0], End: own.at(-1) }[event.key]
      if (!next) return
      event.preventDefault()
      next.focus()
    }
  }
}

const search = document.querySelector('search')
const MOST_UNFOLDED = 200
const plain = (text) => text.normalize('NFD').replace(/[\\u0300-\\u036f]/g, '').normalize().toLowerCase().replaceAll('’', "'")
let notes
function filter() {
  notes ??= all('.note').map((note) => {
    const [line, text] = [note.querySelector('summary span'), note.lastChild.textContent.normalize().replace(/\\s+/g, ' ')]
    return { note, line, opening: line.textContent, text, folded: plain(text) }
  })
  const words = plain(search.firstChild.value).split(/\\s+/).filter(Boolean)
  let found = 0
  for (const { note, line, opening, text, folded } of notes) {
    note.hidden = !words.every((word) => folded.includes(word))
    line.textContent = opening
    if (note.hidden || words.length === 0) continue
    found += 1
    const at = folded.indexOf(words[0])
    const mark = document.createElement('mark')
    mark.textContent = text.slice(at, at + words[0].length)
    line.replaceChildren((at > 25 ? '…' : '') + text.slice(Math.max(0, at - 25), at), mark, text.substr(at + words[0].length, 140))
  }
  for (const group of all('.group')) {
    group.hidden = !group.querySelector('.note:not([hidden])')
    group.open = found > 0 && found <= MOST_UNFOLDED
  }
  search.lastChild.textContent = words.length > 0 ? search.lastChild.dataset.found + found + ' / ' + notes.length : ''
}
if (search) {
  search.hidden = false
  search.oninput = filter
}
`
