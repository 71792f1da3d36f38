PRAGMA application_id = 1297301843;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE claims (name_key TEXT PRIMARY KEY, claim TEXT NOT NULL);
INSERT INTO "claims" VALUES('ada','{"name":"Ada","bot":true,"password":null,"tokens":["d6d82fc54b2156413f6db4acdd8878048c02c47098403a91eaac049ba13df189"],"seen_at":0.0,"games":{"6x5/7":{"room":"RGKD3J","total":2,"outcomes":"Ag==","played_at":0.0}}}');
CREATE TABLE marks (
        code TEXT, player TEXT, x INTEGER, y INTEGER, mark TEXT NOT NULL,
        PRIMARY KEY (code, player, x, y)) WITHOUT ROWID;
CREATE TABLE moves (
        code TEXT, clock REAL, number INTEGER, move TEXT NOT NULL,
        PRIMARY KEY (code, number)) WITHOUT ROWID;
INSERT INTO "moves" VALUES('7HFLNZ',3.0,1,'{"player":"bob","seconds":0.0,"cells":[[1,2]]}');
INSERT INTO "moves" VALUES('RMKECL',3.0,1,'{"player":"ada","seconds":0.0,"cells":[[0,0]]}');
CREATE TABLE records (
        code TEXT, race INTEGER, ended REAL NOT NULL, record TEXT NOT NULL,
        UNIQUE (code, race));
INSERT INTO "records" VALUES('RGKD3J',1,1.79828037931606554982e+09,'{"format":1,"kind":"solo","race":1,"rules":{"width":6,"height":5,"mines":7,"countdown":5,"safe_start":true,"play_on":true,"watchers":"anyone","time_limit":1800,"no_guess":false,"pace":null},"start":[1,3],"start_chosen":false,"commitment":"ae470f8bc97ee0e57d6ff45e9740732e68128c3fbdfb9a9610f423e3ad4d6604","secret":"ea6b44f130436dd729fe69bd9e8ceba6a07d1dec25b1b087efe26c07ff0d21d7","mines":[[2,0],[4,0],[0,1],[3,2],[4,3],[3,4],[5,4]],"players":["Ada"],"moves":[{"player":"Ada","seconds":0.0,"cells":[[0,0],[1,0],[1,1],[2,1],[3,0],[3,1],[3,3],[4,1],[4,2],[4,4],[5,0],[5,1],[5,2],[5,3]]}],"winner":"Ada","standings":[{"name":"Ada","status":"cleared","place":1,"seconds":0.0,"opened":23}]}');
INSERT INTO "records" VALUES('RGKD3J',2,1.79828037931697750089e+09,'{"format":1,"kind":"solo","race":2,"rules":{"width":6,"height":5,"mines":7,"countdown":5,"safe_start":true,"play_on":true,"watchers":"anyone","time_limit":1800,"no_guess":false,"pace":null},"start":[3,3],"start_chosen":false,"commitment":"fb4bb2b99954a40588fbcfaf7cee2f4f2ad1d349e04d2cd48072c0e47be90e5e","secret":"db0b33777738a5c674d37ff136eac13f553223a63841460d3b6aa1e68d682728","mines":[[1,0],[4,0],[4,1],[1,2],[5,3],[0,4],[5,4]],"players":["Ada"],"moves":[{"player":"Ada","seconds":0.0,"cells":[[1,0]]}],"winner":null,"standings":[{"name":"Ada","status":"exploded","place":null,"seconds":null,"opened":11}]}');
CREATE TABLE removals (name_key TEXT PRIMARY KEY);
CREATE TABLE room_index (
            code TEXT PRIMARY KEY, address TEXT NOT NULL, room_bytes INTEGER NOT NULL,
            play_bytes INTEGER NOT NULL, dormant_since REAL) WITHOUT ROWID;
INSERT INTO "room_index" VALUES('7HFLNZ','',1305,0,NULL);
INSERT INTO "room_index" VALUES('RGKD3J','',1228,0,NULL);
INSERT INTO "room_index" VALUES('RMKECL','',1282,86,3.0);
CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
INSERT INTO "rooms" VALUES('RGKD3J','{"solo":true,"rules":{"width":6,"height":5,"mines":7,"countdown":5,"safe_start":true,"play_on":true,"watchers":"anyone","time_limit":1800,"no_guess":false,"pace":null},"members":[{"name":"Ada","bot":true,"wants_seat":true,"password":null,"tokens":[],"seated":true,"wins":1,"race":3,"away_since":null}],"host":"Ada","hostless_since":null,"race":{"number":3,"rules":{"width":6,"height":5,"mines":7,"countdown":5,"safe_start":true,"play_on":true,"watchers":"anyone","time_limit":1800,"no_guess":false,"pace":null},"secret":"9hD7HH/ZLV+i6BR4AHFS3qhlHz/OWXlhaOkzi4f+Gho=","players":["Ada"],"start":[4,2],"mines":[[2,0],[0,1],[2,1],[0,2],[2,3],[0,4],[1,4]],"begun":true,"over":false,"clock":{"zero":0.0,"stopped":null}},"ranked":true}');
INSERT INTO "rooms" VALUES('7HFLNZ','{"solo":false,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false,"pace":2.0},"members":[{"name":"bob","bot":false,"wants_seat":true,"password":null,"tokens":["d87c7d63665160f5e12b4ead0c4a22ff88002b81ef0b3230184c63ccb3eeaf95"],"seated":true,"wins":0,"race":1,"away_since":null}],"host":"bob","hostless_since":null,"race":{"number":1,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false,"pace":2.0},"secret":"HSiMR7GCnC4hnJXqncwR3kWVBsTxKbJjXtLbKHaLDcM=","players":["bob"],"start":[1,2],"mines":[[1,0],[2,0],[5,0],[4,1],[5,2],[4,3],[1,4]],"begun":true,"over":false,"clock":{"zero":3.0,"stopped":null}},"ranked":false}');
INSERT INTO "rooms" VALUES('RMKECL','{"solo":true,"rules":{"width":5,"height":4,"mines":4,"countdown":5.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":null,"no_guess":false,"pace":null},"members":[{"name":"ada","bot":false,"wants_seat":true,"password":null,"tokens":["b22e2f059e26d9ace91fce8660762466c2ab5c6815c73c50385f7b514a8349b0"],"seated":true,"wins":0,"race":1,"away_since":3.0}],"host":"ada","hostless_since":null,"race":{"number":1,"rules":{"width":5,"height":4,"mines":4,"countdown":5.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":null,"no_guess":false,"pace":null},"secret":"ZlxvIHiJ2iEwUXQAuRjr+KphFN+yM1wB++6eNas8CsY=","players":["ada"],"start":[0,0],"mines":[[3,1],[3,2],[2,3],[3,3]],"begun":true,"over":false,"clock":{"zero":3.0,"stopped":3.0}},"ranked":false}');
CREATE TABLE uptime (clock REAL NOT NULL);
INSERT INTO "uptime" VALUES(3.0);
COMMIT;
