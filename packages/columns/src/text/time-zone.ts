// Zone offsets are whole seconds, so only those pass through Date, and a second's places stay text.

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const HOUR = 3_600_000;
const MOST_REMEMBERED = 100_000;

const zones = new Map<string, { format: Intl.DateTimeFormat; byHour: Map<number, number> }>();

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-US', { timeZone: name }));
  } catch {
    return false;
  }
}

function offsetAt(instant: number, timeZone: string): number {
  const zone = zones.get(timeZone) ?? {
    format: new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
    byHour: new Map<number, number>(),
  };
  zones.set(timeZone, zone);
  const lookUp = (at: number) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT(?:([+−-])(\d\d):(\d\d)(?::(\d\d))?)?/.exec(zone.format.format(at)) ?? [];
    return (sign === '+' ? 1000 : -1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
  };
  const onTheHour = (hour: number) => {
    if (zone.byHour.size > MOST_REMEMBERED) zone.byHour.clear();
    if (!zone.byHour.has(hour)) zone.byHour.set(hour, lookUp(hour * HOUR));
    return zone.byHour.get(hour) as number;
  };
  const hour = Math.floor(instant / HOUR);
  return onTheHour(hour) === onTheHour(hour + 1) ? onTheHour(hour) : lookUp(instant);
}

/**
 * A local time as an instant, or an instant as a local time. Undefined for a local time that the zone's
 * clocks skip or repeat. Any other text is given back as it is.
 */
export function inTimeZone(text: string, timeZone: string, wantsOffset: boolean): string | undefined {
  const [, date, time = '00:00', second = ':00', fraction = '', offset] = MOMENT.exec(text) ?? [];
  const clock = Date.parse(`${date}T${time}${second}Z`);
  const spelled = (at: number) => new Date(at).toISOString().slice(0, -5);
  // Date would read 30 February as a day in March.
  if (Number.isNaN(clock) || spelled(clock) !== `${date}T${time}${second}` || wantsOffset === Boolean(offset))
    return text;

  if (offset) {
    const instant = Date.parse(
      `${date}T${time}${second}${offset.replace(/^([+-]\d\d):?(\d\d)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`)}`,
    );
    return Number.isNaN(instant) ? text : spelled(instant + offsetAt(instant, timeZone)) + fraction;
  }
  const offsets = new Set([-24, 24].map((hours) => offsetAt(clock + hours * HOUR, timeZone)));
  const readings = [...offsets].filter((each) => offsetAt(clock - each, timeZone) === each);
  return readings.length === 1 ? `${spelled(clock - readings[0])}${fraction}Z` : undefined;
}
