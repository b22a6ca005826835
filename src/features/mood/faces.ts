/** The ratings that need no scale: faces, and the words of Daylio and its kin. */

const BY_PLEASURE: [pleasure: number, faces: string, words: string][] = [
  [5, '😀😃😄😁😆🤩😍🥰🥳😂', 'rad,great,amazing,awesome,excellent,very good'],
  [4, '🙂😊☺😌😎😉', 'good'],
  [3, '😐😑😶🫤', 'meh,ok,okay,neutral,so-so'],
  [2, '🙁☹😕😟😔😒', 'bad'],
  [1, '😞😢😭😫😩😖😣😡😠', 'awful,terrible,horrible,very bad'],
]

/** Pleasure from 1 to 5. A face beside a word that says otherwise is no rating. */
export function pleasureOfLabel(label: string): number | undefined {
  const signs = [...label.replace(/\ufe0f/g, '')]
  const isFace = (sign: string) => BY_PLEASURE.some(([, faces]) => [...faces].includes(sign))
  const word = signs
    .filter((sign) => !isFace(sign))
    .join('')
    .trim()
    .toLowerCase()
  const levels = BY_PLEASURE.filter(
    ([, faces, words]) => [...faces].some((face) => signs.includes(face)) || words.split(',').includes(word),
  )
  return levels.length === 1 ? levels[0]?.[0] : undefined
}
