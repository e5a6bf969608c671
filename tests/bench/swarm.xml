<?xml version="1.0"?>
<!-- For the benchmark: 2,000 bullets, each of which runs a few commands in every tick. -->
<bulletml xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <repeat>
      <times>2000</times>
      <action>
        <fire>
          <direction type="sequence">7</direction>
          <bulletRef label="weaver"><param>3</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="weaver">
    <action>
      <repeat>
        <times>1000000000</times>
        <actionRef label="swerve"><param>$1 * (1 + $rank)</param></actionRef>
      </repeat>
    </action>
  </bullet>
  <action label="swerve">
    <changeDirection><direction type="relative">$1</direction><term>2</term></changeDirection>
    <changeSpeed><speed>1 + $rand</speed><term>2</term></changeSpeed>
    <wait>1</wait>
  </action>
</bulletml>
