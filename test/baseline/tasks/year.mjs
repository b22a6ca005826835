// A year of fictional notes: routine lines in a fixed order, some of which resemble the few days that matter.

const TODAY = '2026-11-18'
export const NOW = `${TODAY}T18:00:00Z`

const MORNINGS = [
  'Slept well and cycled in.',
  'Porridge, then the early bus.',
  'Slept badly, and the day dragged.',
  'Up before the alarm. Fed the cat.',
  'Rain on the skylight. Two coffees before I could think.',
  'Slept late and skipped breakfast.',
  'Walked to the workshop along the river.',
]
const WORK = [
  'Cut dovetails for the blanket chest.',
  'Ines helped me carry the oak in. It helps to have four hands.',
  'Invoices, and a long call with the timber yard.',
  'Sanded chair legs until my arms ached.',
  'The new varnish looks promising.',
  'Fitted shelves at the school, and felt like a giant among the little desks.',
  'Sharpened every chisel I own.',
  'A customer changed her mind about the handles again.',
  'Glued up the table top, and ran out of clamps.',
  'Drew plans for a corner cupboard.',
  'Swept, oiled the bench, and did little else.',
]
const EVENINGS = [
  'Soup and a film.',
  'Swam twenty lengths, and felt better for it.',
  'Supper with Tomas.',
  'Read until the cat took the chair.',
  'Tired, in a good way.',
  'Rang Mia. She is well.',
  'Cross with myself over a wasted board.',
  'Choir practice.',
  'Did the washing and went to bed early.',
  'A beer with the neighbours.',
  'Last of the plums for pudding.',
  'Worried about the rent for an hour, then let it go.',
  'Mended the bicycle.',
]

export const DAYS = {
  '2025-12-20': 'Promised Ines that I would lend her the van for her move.',
  '2026-01-06': 'Promised Tomas that I will build his daughter a rocking horse by her birthday.',
  '2026-01-24': 'Gave Mum my word that I would repaint her fence before summer. A promise is a promise.',
  '2026-02-09': 'Homesick all evening, hollow and homesick, after finding the old photographs of the harbour.',
  '2026-03-17': 'Slept badly again. Tried whisky before bed, and it only made things worse.',
  '2026-04-02': 'After a week of bad sleep, a hot bath before bed did the trick. Eight hours.',
  '2026-05-14': 'First day in Porto. The hotel room is tiny. Ate sardines at the Casa Amarela.',
  '2026-05-15': 'Porto again. Tiles everywhere. Back at the hotel by ten.',
  '2026-06-11': 'Promised the choir that I would mend their music stands.',
  '2026-07-08': 'Could not sleep, so I left the phone in the kitchen. That helps every time: asleep in minutes.',
  '2026-08-23': 'The ferry horn on the radio made me homesick for the rest of the afternoon.',
  '2026-09-04': 'The passport runs out soon. I must send the renewal form by 20 November.',
  '2026-09-19': 'Trade fair in Ghent. Stayed at the Hotel Marigold.',
  '2026-10-27': 'The library books must go back by 19 November.',
  '2026-11-09': 'Took them back early, all five.',
  [TODAY]: 'Unpacked the box from home. Hollow and homesick ever since.',
}

export function writeYear(folder) {
  for (let back = 0; back < 365; back++) {
    const day = new Date(Date.parse(TODAY) - back * 86_400_000).toISOString().slice(0, 10)
    const routine = [MORNINGS, WORK, EVENINGS].map((lines) => lines[back % lines.length])
    const paragraphs = day in DAYS ? [routine[1], DAYS[day]] : routine
    folder.editNote(day, () => `${paragraphs.join('\n\n')}\n`)
  }
}
