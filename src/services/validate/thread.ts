/** The second thread of `validate`, which the build bundles apart. It answers with the notes that have problems. */
import { parentPort, workerData } from 'node:worker_threads'
import { noteProblems } from '../../journal/problems.ts'
import { readIfAny } from '../../store/disk.ts'

const { root, paths }: { root: string; paths: string[] } = workerData
parentPort?.postMessage(paths.filter((path) => noteProblems(path, readIfAny(`${root}/${path}`)).length > 0))
