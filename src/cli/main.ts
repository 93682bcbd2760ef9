import { runCommandLine } from './program';
import { catchStreamErrors } from './terminal';

catchStreamErrors();
const status = await runCommandLine(process.argv.slice(2));
process.exitCode ||= status;
