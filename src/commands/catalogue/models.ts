import type { Section } from '../declaration.ts'

export const models: Section = {
  title: 'Mood and growth',
  topics: {
    pad: { summary: 'Log, list and chart your mood', example: 'pad log 4' },
    g: { summary: 'Stability and exploration, from 0 to 10', example: 'g chart' },
    xp: { summary: 'Points for what a day built', example: 'xp list --limit 7' },
  },
  commands: {
    'pad log': () => import('../pad/log.ts'),
    'pad add': () => import('../pad/add.ts'),
    'pad remove': () => import('../pad/remove.ts'),
    'pad list': () => import('../pad/list.ts'),
    'pad chart': () => import('../pad/chart.ts'),
    'note read-ratings': () => import('../note/read-ratings.ts'),
    'g predict': () => import('../g/predict.ts'),
    'g feedback': () => import('../g/feedback.ts'),
    'g report': () => import('../g/report.ts'),
    'g chart': () => import('../g/chart.ts'),
    'g list': () => import('../g/list.ts'),
    'xp score': () => import('../xp/score.ts'),
    'xp list': () => import('../xp/list.ts'),
  },
}
