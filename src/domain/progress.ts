/** Told how far a task is, from 0 to 1, and what it is doing. */
export type Progress = (fraction: number, activity: string) => void;
