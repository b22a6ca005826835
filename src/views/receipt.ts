import { PROOFS, type Proof } from '../features/loop/receipts.ts'
import type { Ui } from '../terminal/ui.ts'

export const PROOF_MEANINGS: Record<Proof, string> = {
  check: 'tested by the engine',
  quote: 'found in the note',
  claimed: "only the agent's word",
}

const MARKS: Record<Proof, string> = { check: '●', quote: '◐', claimed: '○' }

const tint = (proof: Proof, ui: Ui) => ({ check: ui.good, quote: ui.accent, claimed: ui.caution })[proof]

export const markedProof = (proof: Proof, ui: Ui): string => tint(proof, ui)(`${MARKS[proof]} ${proof}`)

/** A bar for each kind of proof, on one scale. */
export function proofBars(counts: Record<Proof, number>, ui: Ui): string[] {
  const total = counts.check + counts.quote + counts.claimed
  const digits = String(total).length
  const cells = Math.min(20, ui.width - 30 - digits)
  return PROOFS.map((proof) => {
    const bar = cells >= 4 ? `${tint(proof, ui)(ui.bar(counts[proof], total, cells))} ` : ''
    return `  ${tint(proof, ui)(MARKS[proof])} ${bar}${String(counts[proof]).padStart(digits)} ${PROOF_MEANINGS[proof]}`
  })
}
