// The types of what a server sends, as protocol.md gives them. No page loads this file.

/**
 * @typedef {[x: number, y: number]} Cell
 * @typedef {[x: number, y: number, number: number]} Revealed
 * @typedef {"playing" | "cleared" | "exploded" | "resigned" | "unfinished"} Status
 * @typedef {"waiting" | "countdown" | "racing"} Phase
 * @typedef {"flag" | "question" | "none"} Mark
 * @typedef {"racer" | "watcher"} Role
 * @typedef {{width: number, height: number, mines: number}} Size
 * @typedef {Size & {countdown: number, safe_start: boolean, play_on: boolean,
 *   watchers: string | string[], time_limit: number | null, no_guess: boolean,
 *   pace: number | null, seats: number, locked: boolean}} Rules
 * @typedef {{name: string, role: Role, connected: boolean, bot: boolean, waiting?: boolean}} Member
 * @typedef {{name: string, points: number, wins: number, races: number}} TableRow
 * @typedef {{name: string, opened: number, status: Status}} Racer
 * @typedef {Racer & {place: number | null, seconds: number | null}} Standing
 * @typedef {{rows: string[], marks: [number, number, Mark][], status: Status, hit?: Cell}} OwnBoard
 * @typedef {{rules: Rules, start: Cell | null, clock: number | null, racers: Racer[]}} Race
 * @typedef {{numbers: Cell[], total: boolean, safe: Cell[], mines: Cell[], text: string}} Step
 * @typedef {{cell: Cell, mine: boolean, steps: Step[]}} Proof
 */

/**
 * @typedef {{type: "room", phase: Phase, host: string | null, members: Member[], rules: Rules,
 *   table: TableRow[], banned: string[]}} Room
 * @typedef {{type: "countdown", race: number, seconds: number, rules: Rules, start: Cell,
 *   racers: string[]}} Countdown
 * @typedef {{type: "result", race: number, winner: string | null, standings: Standing[],
 *   mines: Cell[]}} Result
 * @typedef {{type: "joined", code: string, token: string, name: string, solo: boolean,
 *   race: number, room: Room, current?: Race, board?: OwnBoard, result?: Result}} Joined
 * @typedef {{type: "opened", race: number, cells: Revealed[], status: Status, hit?: Cell}} Opened
 * @typedef {{type: "analysis", probabilities: (number | null)[][], safe: Cell[], mines: Cell[],
 *   too_large: boolean}} Analysis
 * @typedef {{type: "welcome", limits: {idle_seconds: number}}} Welcome
 * @typedef {{type: "proof", proof?: Proof | null}} ProofReply
 * @typedef {{type: "record", record: object}} RecordReply
 * @typedef {Room | Countdown | Result | Joined | Opened | Analysis | Welcome | ProofReply
 *   | RecordReply | {type: "ok"} | {type: "go", cells: Revealed[]}
 *   | {type: "progress", racers: Racer[]}
 *   | {type: "dealt", race: number, current: Race, board: OwnBoard}
 *   | {type: "closing", reason: string, message: string}
 *   | {type: "error", code: string, message: string}} Message
 * @typedef {{type: string, race?: number, cell?: Cell, mark?: Mark, code?: string, role?: Role,
 *   token?: string, password?: string, [field: string]: unknown}} Request
 */

/**
 * @typedef {Standing & {points: number, hit: Cell | null}} PageStanding
 * @typedef {{winner: string | null, standings: PageStanding[], board: string[]}} PageResult
 * @typedef {{phase: Phase, race: number, racers: Racer[], places: Record<string, number>,
 *   table: TableRow[], level: string, next_level: string, safe_cells: number,
 *   clock: number | null, seats: number, seated: string[], waiting: string[], locked: boolean,
 *   previous_winner: string | null, result: PageResult | null}} RoomPage
 * @typedef {{address: string | null, qr: string[]}} Invitation
 * @typedef {{name: string, rank: number | null, played: number, cleared: number}} LadderRow
 * @typedef {{ladders: {level: string, standings: LadderRow[]}[]}} Ladders
 */

export {};
