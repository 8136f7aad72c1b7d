"""Writes the test files beside it with SQLite, lz4, pandas and NumPy themselves, so that our readers are held to those."""
import pathlib, pickle, shutil, sqlite3, struct, subprocess, tempfile

import numpy, pandas

here = pathlib.Path(__file__).parent


def add_rows(database, numbers):
    """Message i is a Float64 of i / 4 at 1790000000 + i / 100 s. Every 50th has a text that spills over several pages."""
    for i in numbers:
        rows = [(1, struct.pack('<d', i / 4))]
        if i % 50 == 0:
            text = (f'{i} ' * 500).encode() + b'\0'
            rows.append((2, struct.pack('<I', len(text)) + text))
        for topic, data in rows:
            row = (topic, 1790000000 * 10**9 + i * 10**7, b'\0\1\0\0' + data)
            database.execute('INSERT INTO messages(topic_id, timestamp, data) VALUES (?, ?, ?)', row)
    database.commit()


with tempfile.TemporaryDirectory() as folder:
    database = sqlite3.connect(f'{folder}/run_0.db3')
    database.executescript('''
        PRAGMA page_size = 512; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;
        CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT, serialization_format TEXT);
        CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB);
        INSERT INTO topics VALUES (1, '/value', 'std_msgs/msg/Float64', 'cdr'), (2, '/text', 'std_msgs/msg/String', 'cdr');
    ''')
    add_rows(database, range(200))
    # The -wal file is then written again from its start, and keeps stale frames after the new ones.
    database.execute('PRAGMA wal_checkpoint(RESTART)')
    add_rows(database, range(200, 220))
    add_rows(database, range(220, 240))
    for name in ['run_0.db3', 'run_0.db3-wal']:
        shutil.copy(f'{folder}/{name}', here / name)

squares = ''.join(f'{i * i % 97} ' for i in range(50001)).encode() + b'a' * 1001
for name, flags in {'independent': ['-B4'], 'linked': ['-B4', '-BD', '-BX', '--content-size']}.items():
    with tempfile.NamedTemporaryFile() as source:
        source.write(squares)
        source.flush()
        subprocess.run(['lz4', '-qf', *flags, source.name, here / f'{name}.lz4'], check=True)

time = numpy.arange(8) / 4
frame = pandas.DataFrame({'steer [deg]': numpy.float32(time * 4), 'erpm': numpy.arange(8), 'run': list('aaaabbbb')})
frame.loc[2, 'steer [deg]'] = numpy.nan
for codec in ['snappy', 'zstd']:
    frame.set_index(pandas.to_datetime(1790000000 + time, unit='s')).to_parquet(here / f'{codec}.parquet', compression=codec)
numpy.savez_compressed(here / 'arrays.npz', t=time, position=numpy.asfortranarray([time, -time]).T, mass=3.5)
numpy.savez(here / 'matrix.npz', data=numpy.array([time, -time]).T, columns=['time', 'steer'])
numpy.savez(here / 'two-rates.npz', t=time, t_slow=time[::2])
numpy.savez(here / 'objects.npz', log={'time': [0, 1]})
(here / 'log.pkl').write_bytes(pickle.dumps({'time': [0, 1]}))
