// What the scan kernel and its caller agree on. AssemblyScript compiles this file too.

export enum ScanLimit {
  Beams = 10_000,
  /** Of one scan. Beams are averaged so that there are never more. */
  Surfels = 1024,
  /** Held at once. */
  Scans = 200,
  /** Of a whole turn, for the car's body. */
  BodySectors = 360,
}

/** When each beam was fired. The message does not say: an RPLIDAR turns clockwise, and a simulator fires all at once. */
export enum FiringOrder {
  FirstToLast,
  LastToFirst,
  AllAtOnce,
  /** The RPLIDAR's driver can start the list half a turn on. */
  LastToFirstFromMiddle,
  Count,
}
