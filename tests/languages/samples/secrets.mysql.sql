-- MySQL dump. Each § is a place that must never be drawn. §
# §
CREATE TABLE `api` (
  `id` int NOT NULL COMMENT '§',
  `state` enum('§',"§") DEFAULT "§" COMMENT "§",
  `word` text DEFAULT §,
  KEY `§` (`id`) COMMENT '§'
) COMMENT='§' CONNECTION='mysql://§:§@§/§';
CREATE TABLE db (id int, CONSTRAINT `§` FOREIGN KEY (id) REFERENCES api (id));
INSERT INTO `api` VALUES (1,'§\'; CREATE TABLE § (§ int); ');
DELIMITER ;;
CREATE PROCEDURE §() BEGIN SELECT '§'; CREATE TABLE § (§ int); END ;;
DELIMITER ;
